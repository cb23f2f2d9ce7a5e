//! Helper functions, generics, and kernels as plain Rust.
#![forbid(unsafe_code)]

use compute::Dialect;
use compute::prelude::*;
use kernel_library::{MODULUS, Residue};

use crate::reference::{random, same_as_rust};

#[kernel]
fn position_of(values: &[i32], wanted: i32) -> (bool, usize) {
    for (position, &value) in values.iter().enumerate() {
        if value == wanted {
            return (true, position);
        }
    }
    (false, 0)
}

#[kernel(helper)]
fn sort<T: Number>(values: &mut [T]) {
    for end in 1..values.len() {
        for at in (0..end).rev() {
            if values[at] <= values[at + 1] {
                break;
            }
            (values[at], values[at + 1]) = (values[at + 1], values[at]);
        }
    }
}

#[kernel]
fn sort_chunks<T: Number, const N: usize>(chunk: &mut [T; N]) {
    sort(chunk);
}

#[kernel]
fn axpy<T>(y: &mut T, x: &T, mut a: T)
where
    T: Number,
{
    a += T::ONE;
    *y += a * *x;
}

fn check_axpy<T: Number>(device: &Device, number: fn(u8) -> T) -> crate::Outcome {
    let x = Buffer::from_vec(device, (0..37).map(number).collect())?;
    let mut y = Buffer::filled(device, 37, number(5))?;
    axpy::launch(&mut y, &x, number(2))?;
    assert_eq!(y.to_vec()?, (0..37).map(|x| number(3 * x + 5)).collect::<Vec<T>>());
    Ok(())
}

tests! {
    fn helpers_return_early_from_loops(device: &Device) {
        same_as_rust!(device, 0..12, |n: i32| -> usize {
            let (found, first) = position_of(&[3, 1, 4, 1, 5, 9], n);
            if found { first + 10 * position_of(&[9, n], n).1 } else { 99 }
        })
    }

    fn one_kernel_serves_each_element_type(device: &Device) {
        check_axpy(device, |n| n)?;
        check_axpy(device, i16::from)?;
        check_axpy(device, u64::from)?;
        check_axpy(device, f16::from)?;
        check_axpy(device, f32::from)?;
        check_axpy(device, f64::from)?;
    }

    fn const_generics_set_the_chunk(device: &Device) {
        let mut values: Vec<u32> = random().map(|bits| bits as u32).take(600).collect();
        let mut buffer = Buffer::from_slice(device, &values)?;
        sort_chunks::launch::<_, 3>(&mut buffer)?;
        sort_chunks::launch::<_, 50>(&mut buffer.slice_mut(100..)?)?;
        values.chunks_mut(3).for_each(<[u32]>::sort);
        values[100..].chunks_mut(50).for_each(<[u32]>::sort);
        assert_eq!(buffer.to_vec()?, values);
    }

    fn helpers_come_from_another_crate(device: &Device) {
        #[kernel]
        fn cube(residue: &mut Residue, small: &mut i32) {
            use kernel_library::multiply as times;
            *residue = times(times(*residue, *residue), *residue);
            *small = kernel_library::horner(&[2, 0, -1], *small);
        }
        let values: Vec<u64> = random().map(|bits| bits % MODULUS).take(50).collect();
        let mut residues = Buffer::from_vec(device, values.iter().map(|&value| Residue(value)).collect())?;
        let mut small = Buffer::from_vec(device, (0..50).collect())?;
        cube::launch(&mut residues, &mut small)?;

        let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(MODULUS)) as u64;
        assert_eq!(residues.to_vec()?, values.iter().map(|&x| Residue(times(times(x, x), x))).collect::<Vec<_>>());
        assert_eq!(small.to_vec()?, (0..50).map(|x| 2 * x * x - 1).collect::<Vec<_>>());
    }

    fn a_kernel_sees_the_items_of_its_function(device: &Device) {
        const OFFSET: u8 = 250;
        #[derive(Clone, Copy, Element)]
        struct Local(u8);

        #[kernel]
        fn unwrap(local: Local) -> u8 {
            local.0 + OFFSET
        }
        #[kernel]
        fn shift(shift: &mut u8) {
            *shift = unwrap(Local(*shift));
        }
        let mut values = Buffer::from_slice(device, &[1, 10])?;
        shift::launch(&mut values)?;
        assert_eq!(values.to_vec()?, [251, 4]);

        let mut plain = 10;
        shift(&mut plain);
        assert_eq!(plain, 4);
    }

    fn the_source_can_be_printed(_device: &Device) {
        let (cuda, opencl) = (axpy::source::<f32>(Dialect::Cuda), axpy::source::<f32>(Dialect::OpenCl));
        assert!(cuda.contains("__global__ void k_axpy_kernel(") && opencl.contains("__kernel void k_axpy_kernel("));
        for source in [cuda, opencl] {
            assert!(source.contains("uint4") && !source.contains("double") && !source.contains("#include"), "{source}");
        }
    }
}
