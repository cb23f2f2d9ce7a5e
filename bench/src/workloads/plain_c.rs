//! Kernels in plain C, for cudarc and ocl.

/// A kernel that compiles as both CUDA C and OpenCL C.
///
/// Its arguments are the output, the inputs, the workload's parameter and the number of threads.
#[derive(Clone, Copy)]
pub struct PlainC {
    body: &'static str,
    threads: [u32; 2],
    pub group: [u32; 2],
}

impl PlainC {
    pub const ENTRY: &str = "entry";

    pub(super) fn flat(body: &'static str, threads: usize) -> Self {
        Self { body, threads: [narrow(threads), 1], group: [256, 1] }
    }

    pub(super) fn square(body: &'static str, side: usize) -> Self {
        Self { body, threads: [narrow(side); 2], group: [32, 8] }
    }

    pub fn source(&self) -> String {
        [include_str!("plain_c/dialect.h"), self.body].concat()
    }

    pub fn thread_count(&self) -> u32 {
        self.threads.iter().product()
    }

    pub fn groups(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.threads[axis].div_ceil(self.group[axis]))
    }
}

fn narrow(threads: usize) -> u32 {
    u32::try_from(threads).expect("the C kernels index with 32 bits")
}
