//! The safe layers on their own, on real drivers.
#![allow(unsafe_code)]

use compute::{Dialect, Error, kernel};
use libtest_mimic::Trial;

use crate::target::{Absent, nvrtc};
use crate::{Outcome, trial};

/// The two layers have the same names, so one text tests both.
macro_rules! hand_written_kernels_run {
    ($layer:ident, $build:expr, $source:literal) => {
        |&device: &$layer::Device| -> Outcome {
            use $layer::{Argument, Buffer, Context, Grid, KernelCache, Program, Queue};
            let build: fn(&Context, &str) -> compute::Result<Program> = $build;
            let queue = Queue::new(&Context::with_cache(device, KernelCache::new(None, KernelCache::DEFAULT_LIMIT))?)?;
            assert!(matches!(build(queue.context(), "oops"), Err(Error::Build { log, .. }) if log.contains("error")));

            let kernel = build(queue.context(), $source)?.kernel("scale")?;
            let mut x = Buffer::zeros(&queue, 3)?;
            x.write(1, &[1.0f32, 2.0])?;
            let grid = Grid { groups: [1; 3], group_size: [3, 1, 1] };
            // SAFETY: the arguments match the source, and each thread has its own element.
            unsafe { kernel.launch(&queue, grid, &[x.argument(), Argument::value(&3.0f32)])? };
            drop((queue, kernel));
            assert_eq!(x.to_vec()?, [0.0, 3.0, 6.0]);
            Ok(())
        }
    };
}

pub fn trials() -> Vec<Trial> {
    fn first<D>(backend: &'static str, devices: compute::Result<Vec<D>>) -> Result<D, Absent> {
        let none = Error::Unavailable { what: backend, reason: "no device".to_owned() };
        devices
            .and_then(|devices| devices.into_iter().next().ok_or(none))
            .map_err(|error| Absent::new(&[backend], error))
    }
    let opencl = first("opencl", compute_opencl::Driver::load().and_then(compute_opencl::Driver::devices));
    let cuda =
        first("cuda", nvrtc().and(compute_cuda::Driver::load()).and_then(compute_cuda::Driver::devices));
    let on_opencl = hand_written_kernels_run!(
        compute_opencl,
        |context, source| Program::build(context, source, &[]),
        "kernel void scale(global float* x, float a) { x[get_global_id(0)] *= a; }"
    );
    let on_cuda = hand_written_kernels_run!(
        compute_cuda,
        |context, source| Program::build(
            context,
            &compute_cuda::Compiler::for_device(context.device())?,
            source,
            &[]
        ),
        r#"extern "C" __global__ void scale(float* x, float a) { x[threadIdx.x] *= a; }"#
    );
    vec![
        trial("opencl::wrapper::hand_written_kernels_run".to_owned(), opencl, on_opencl),
        trial("cuda::wrapper::hand_written_kernels_run".to_owned(), cuda, on_cuda),
        trial(
            "nvrtc::wrapper::compiles_with_no_gpu".to_owned(),
            nvrtc().map_err(|error| Absent::new(&["nvrtc"], error)),
            compiles_with_no_gpu,
        ),
    ]
}

fn compiles_with_no_gpu(compiler: &compute_cuda::Compiler) -> Outcome {
    #[kernel]
    fn double(x: &mut f32) {
        *x *= 2.0;
    }
    assert!(compiler.compile(&double::source(Dialect::Cuda), &[])?.starts_with(b"\x7fELF"));
    assert!(
        matches!(compiler.compile("int x = nonsense;", &[]), Err(Error::Build { log, .. }) if log.contains("nonsense"))
    );
    Ok(())
}
