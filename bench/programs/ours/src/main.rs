//! One kernel with `compute`, on whichever backend is best.

use compute::prelude::*;

#[kernel]
fn saxpy(y: &mut f32, x: &f32, a: f32) {
    *y += a * *x;
}

fn main() -> compute::Result<()> {
    let device = Device::best()?;
    let x = Buffer::from_slice(&device, &[1.0f32, 2.0, 3.0])?;
    let mut y = Buffer::from_slice(&device, &[4.0f32, 5.0, 6.0])?;
    saxpy::launch(&mut y, &x, 2.0)?;
    println!("{:?}", y.to_vec()?);
    Ok(())
}
