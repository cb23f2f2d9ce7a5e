//! Kernels that do almost nothing but move memory.

use compute::prelude::*;

use super::{PlainC, Workload, element_wise};

/// A power of two, so that a peer that fuses the multiplication and the addition still agrees exactly.
const FACTOR: f32 = 2.0;

pub fn saxpy(len: usize) -> Workload<f32, f32, f32> {
    let workload = element_wise!(len, fn saxpy(y: &mut f32, x: &f32; a: f32 = FACTOR) {
        *y += a * *x;
    });
    // The C form takes a `float4` at a time, and has no tail.
    match len % 4 {
        0 => workload.in_c(PlainC::flat(include_str!("plain_c/saxpy.c"), len / 4)),
        _ => workload,
    }
}

/// The same on views that start at element 1, so that neither is aligned for wide accesses.
pub fn saxpy_from_second(len: usize) -> Workload<f32, f32, f32> {
    #[kernel]
    fn saxpy_on_views(y: &mut f32, x: &f32, a: f32) {
        *y += a * *x;
    }

    Workload {
        name: "saxpy_from_1",
        ours: |y, x, a| saxpy_on_views::launch(&mut y.slice_mut(1..)?, &x[0].slice(1..)?, a),
        rayon: None,
        plain_c: None,
        expected: |index, y, x, a| if index == 0 { y } else { y + a * x[0][index] },
        ..saxpy(len)
    }
}

pub fn daxpy(len: usize) -> Workload<f64, f64, f64> {
    element_wise!(len, fn daxpy(y: &mut f64, x: &f64; a: f64 = FACTOR.into()) {
        *y += a * *x;
    })
}

pub fn add_bytes(len: usize) -> Workload<u8, u8, u8> {
    element_wise!(len, fn add_bytes(y: &mut u8, x: &u8; key: u8 = 0x5a) {
        *y = (*y).wrapping_add(*x ^ key);
    })
}

pub fn u8_to_f32(len: usize) -> Workload<u8, f32, f32> {
    element_wise!(len, fn u8_to_f32(level: &mut f32, byte: &u8; scale: f32 = 1.0 / 255.0) {
        *level = *byte as f32 * scale;
    })
}
