//! One kernel with CubeCL, on CUDA alone.

use cubecl::cuda::CudaRuntime;
use cubecl::prelude::*;

#[cube(launch)]
fn saxpy(y: &mut Array<f32>, x: &Array<f32>, a: f32) {
    y[ABSOLUTE_POS] += a * x[ABSOLUTE_POS];
}

fn main() {
    let client = CudaRuntime::client(&Default::default());
    let x = client.create_from_slice(f32::as_bytes(&[1.0, 2.0, 3.0]));
    let y = client.create_from_slice(f32::as_bytes(&[4.0, 5.0, 6.0]));
    // SAFETY: both hold three elements.
    let [output, input] = [y.clone(), x].map(|it| unsafe { ArrayArg::from_raw_parts(it, 3) });
    saxpy::launch(&client, CubeCount::new_single(), CubeDim::new_1d(3), output, input, 2.0);
    println!("{:?}", f32::from_bytes(&client.read_one_unchecked(y)));
}
