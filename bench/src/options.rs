//! The command line.

use anyhow::{Context, Result, bail, ensure};

use crate::contender::Contender;

pub const USAGE: &str = "\
usage: bench [ROW...] [--only CONTENDER,...] [--patience FACTOR] [--quick] [--list]
       bench build-cost

  ROW         run the rows whose names contain any of these, such as `gpu`, `cpu` or `upload`
  --only      run the contenders whose names contain any of these: ours-cuda, ours-opencl,
              ours-cpu, cudarc, ocl, cubecl, raw-cuda, raw-opencl, copy-cuda, copy-opencl,
              rayon, serial
  --patience  multiply the time spent sampling
  --quick     shrink the sizes and accept any OpenCL device: a test, not a measurement
  --list      name the rows
  build-cost  time cold release builds of a one-kernel program, ours and CubeCL's

A ratio above 1 is in our favour. The exit status is 1 if a contender fails or gives a wrong
result; a missed target does not change it.";

/// The subcommand with which the benchmark starts itself.
const FIRST_KERNEL: &str = "first-kernel-child";
const QUICK: &str = "--quick";

pub enum Command {
    Measure(Options),
    BuildCost,
    FirstKernel(Contender, Scale),
    Help,
}

#[derive(Default)]
pub struct Options {
    pub rows: Filter,
    pub contenders: Filter,
    pub scale: Scale,
    pub patience: Patience,
    pub list: bool,
}

impl Command {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut options = Options::default();
        let mut child = None;
        while let Some(argument) = arguments.next() {
            let mut value = || {
                let value = arguments.next();
                value.with_context(|| format!("{argument} needs a value"))
            };
            match argument.as_str() {
                "-h" | "--help" => return Ok(Self::Help),
                "build-cost" => return Ok(Self::BuildCost),
                FIRST_KERNEL => child = Some(Contender::named(&value()?)?),
                QUICK => options.scale = Scale::Quick,
                "--list" => options.list = true,
                "--only" => value()?.split(',').for_each(|part| options.contenders.add(part)),
                "--patience" => options.patience = Patience::parse(&value()?)?,
                flag if flag.starts_with('-') => bail!("unknown option {flag}\n{USAGE}"),
                part => options.rows.add(part),
            }
        }
        Ok(match child {
            Some(contender) => Self::FirstKernel(contender, options.scale),
            None => Self::Measure(options),
        })
    }

    /// The arguments that parse as [`Command::FirstKernel`].
    pub fn first_kernel_arguments(contender: Contender, scale: Scale) -> Vec<&'static str> {
        let mut arguments = vec![FIRST_KERNEL, contender.name()];
        arguments.extend((scale == Scale::Quick).then_some(QUICK));
        arguments
    }
}

/// Admits the names that contain any of its parts, or every name if it has none.
#[derive(Default)]
pub struct Filter(Vec<String>);

impl Filter {
    fn add(&mut self, part: &str) {
        self.0.push(part.to_lowercase());
    }

    pub fn admits(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.0.is_empty() || self.0.iter().any(|part| name.contains(part))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Scale {
    #[default]
    Full,
    Quick,
}

impl Scale {
    /// A large length at this scale. The square of a power of two stays one.
    pub fn shrink(self, len: usize) -> usize {
        match self {
            Self::Full => len,
            Self::Quick => len / 256,
        }
    }
}

/// A factor on the time spent sampling.
#[derive(Clone, Copy)]
pub struct Patience(pub f64);

impl Patience {
    fn parse(text: &str) -> Result<Self> {
        let factor: f64 = text.parse().unwrap_or(f64::NAN);
        ensure!((0.0..=1000.0).contains(&factor), "--patience takes a number from 0 to 1000, not `{text}`");
        Ok(Self(factor))
    }
}

impl Default for Patience {
    fn default() -> Self {
        Self(1.0)
    }
}
