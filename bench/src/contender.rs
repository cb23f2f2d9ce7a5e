//! Who takes part, and what each of ours has to beat.

use std::fmt;

use anyhow::{Context, Result};

use crate::units::Ratio;

#[derive(Clone, Copy, PartialEq)]
pub enum Contender {
    OursCuda,
    OursOpenCl,
    OursCpu,
    Cudarc,
    Ocl,
    Cubecl,
    /// `cuLaunchKernel` with arguments that were built beforehand.
    RawCuda,
    /// `clSetKernelArg` for each argument, then `clEnqueueNDRangeKernel`.
    RawOpenCl,
    /// `cuMemcpyDtoDAsync`, moving as many bytes as the kernel does.
    CopyCuda,
    /// `clEnqueueCopyBuffer`, likewise.
    CopyOpenCl,
    Rayon,
    /// Rayon's loop, left unsplit on the calling thread.
    Serial,
}

impl Contender {
    pub const ALL: [Self; 12] = [
        Self::OursCuda,
        Self::OursOpenCl,
        Self::OursCpu,
        Self::Cudarc,
        Self::Ocl,
        Self::Cubecl,
        Self::RawCuda,
        Self::RawOpenCl,
        Self::CopyCuda,
        Self::CopyOpenCl,
        Self::Rayon,
        Self::Serial,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::OursCuda => "ours-cuda",
            Self::OursOpenCl => "ours-opencl",
            Self::OursCpu => "ours-cpu",
            Self::Cudarc => "cudarc",
            Self::Ocl => "ocl",
            Self::Cubecl => "cubecl",
            Self::RawCuda => "raw-cuda",
            Self::RawOpenCl => "raw-opencl",
            Self::CopyCuda => "copy-cuda",
            Self::CopyOpenCl => "copy-opencl",
            Self::Rayon => "rayon",
            Self::Serial => "serial",
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|known| known.name() == name);
        found.with_context(|| format!("no contender is named `{name}`"))
    }

    pub fn is_ours(self) -> bool {
        matches!(self, Self::OursCuda | Self::OursOpenCl | Self::OursCpu)
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The speed that we aim for. A row's other contenders are shown, and decide nothing.
#[derive(Clone, Copy)]
pub enum Target {
    /// This many times the fastest of these peers, through either of our GPU backends.
    Peers(Ratio, &'static [Contender]),
    /// This many times the raw call of the backend's own driver.
    RawCall(Ratio),
}

impl Target {
    pub fn ratio(self) -> Ratio {
        match self {
            Self::Peers(ratio, _) | Self::RawCall(ratio) => ratio,
        }
    }

    pub fn rivals_of(self, ours: Contender) -> &'static [Contender] {
        match (self, ours) {
            (Self::Peers(_, peers), _) => peers,
            (Self::RawCall(_), Contender::OursOpenCl) => &[Contender::RawOpenCl],
            (Self::RawCall(_), _) => &[Contender::RawCuda],
        }
    }
}
