//! What to compile for, given a GPU, a driver and an NVRTC.

use std::fmt;

use crate::{Error, Result};

/// A version of CUDA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// A compute capability, as ten times its major number plus its minor one: 90 for an H100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Architecture(pub u32);

/// What NVRTC is asked to produce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Machine code, which any driver of the same major version loads at once.
    Cubin(Architecture),
    /// Assembly, which the driver compiles for this or any later GPU.
    Ptx(Architecture),
}

impl Target {
    /// Machine code where NVRTC knows the GPU, or else assembly for the newest GPU that it knows.
    pub fn choose(
        gpu: Architecture,
        known: &[Architecture],
        nvrtc: Version,
        driver: Version,
    ) -> Result<Self> {
        let reason = match known.iter().filter(|&&known| known <= gpu).max() {
            _ if nvrtc.major > driver.major => "its code needs a driver of its own major version",
            None => "the GPU is older than any that it knows",
            Some(&nearest) if nearest == gpu => return Ok(Self::Cubin(gpu)),
            Some(&nearest) if nvrtc <= driver => return Ok(Self::Ptx(nearest)),
            Some(_) => "it does not know the GPU, and the driver cannot read its newer PTX",
        };
        let reason = format!(
            "version {nvrtc} cannot compile for sm_{} with a driver for CUDA {driver}: {reason}; \
             install the NVRTC that goes with the driver and the GPU",
            gpu.0
        );
        Err(Error::Unavailable { what: "NVRTC", reason })
    }

    pub(crate) fn option(self) -> String {
        match self {
            Self::Cubin(Architecture(number)) => format!("--gpu-architecture=sm_{number}"),
            Self::Ptx(Architecture(number)) => format!("--gpu-architecture=compute_{number}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(gpu: u32, nvrtc: (u32, u32), driver: (u32, u32)) -> Result<Target> {
        let [nvrtc, driver] = [nvrtc, driver].map(|(major, minor)| Version { major, minor });
        Target::choose(Architecture(gpu), &[75, 80, 90].map(Architecture), nvrtc, driver)
    }

    #[test]
    fn a_known_gpu_gets_machine_code_even_from_a_newer_minor_version() {
        assert_eq!(choose(90, (12, 9), (12, 0)), Ok(Target::Cubin(Architecture(90))));
        assert_eq!(choose(75, (12, 0), (13, 0)), Ok(Target::Cubin(Architecture(75))));
    }

    #[test]
    fn an_unknown_newer_gpu_gets_assembly_for_the_nearest_known_one() {
        assert_eq!(choose(120, (12, 0), (13, 0)), Ok(Target::Ptx(Architecture(90))));
        assert_eq!(choose(87, (12, 2), (12, 2)), Ok(Target::Ptx(Architecture(80))));
    }

    #[test]
    fn what_cannot_work_is_an_error_with_both_versions() {
        for (gpu, nvrtc, cause) in
            [(61, (12, 4), "older"), (90, (13, 0), "major version"), (120, (12, 9), "PTX")]
        {
            let message = choose(gpu, nvrtc, (12, 4)).unwrap_err().to_string();
            let expected =
                [cause, "CUDA 12.4", &format!("version {}.{}", nvrtc.0, nvrtc.1), &format!("sm_{gpu}")];
            assert!(expected.iter().all(|part| message.contains(part)), "{message}");
        }
    }
}
