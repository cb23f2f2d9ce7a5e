//! Each item runs once, with its own elements, whatever the length, offset and shape.

use compute::Error;
use compute::prelude::*;

use crate::Target;

#[kernel]
fn saxpy(y: &mut f32, x: &f32, a: f32) {
    *y += a * *x;
}

#[kernel]
fn gather(at: Item, out: &mut f32, table: &[f32], stride: usize) {
    *out = table[at.index() * stride];
}

#[kernel]
fn coordinates<const N: usize>(at: Item<N>, out: &mut usize) {
    for (position, extent) in at.position().into_iter().zip(at.shape()) {
        *out = *out * extent + position;
    }
    *out += at.index() + at.count();
}

/// `seed` decides between 32-bit and 64-bit indices.
#[kernel]
fn widths(at: Item, bytes: &mut u8, pixels: &mut [u8; 3], halves: &mut u16, source: &f32, seed: usize) {
    *bytes += (at.index() + seed) as u8;
    *pixels = [pixels[2], *bytes, *source as u8];
    *halves = *source as u16 + 1;
}

pub fn check_shape<const N: usize>(device: &Device, shape: [usize; N]) -> crate::Outcome {
    let count: usize = shape.iter().product();
    let mut out = Buffer::zeros(device, count)?;
    coordinates::launch_over(shape, &mut out)?;
    assert!(out.to_vec()?.into_iter().eq((0..count).map(|index| 2 * index + count)), "{shape:?}");
    Ok(())
}

pub fn check_streaming(device: &Device, len: usize, offset: usize, seed: usize) -> crate::Outcome {
    let (total, range) = (len + 20, offset..offset + len);
    let source: Vec<f32> = (0..total).map(|n| n as f32).collect();
    let mut host = (vec![1u8; total], vec![[1u8, 2, 3]; total], vec![9u16; total]);
    let (mut bytes, mut pixels, mut halves) = (
        Buffer::from_slice(device, &host.0)?,
        Buffer::from_slice(device, &host.1)?,
        Buffer::from_slice(device, &host.2)?,
    );
    widths::launch(
        &mut bytes.slice_mut(range.clone())?,
        &mut pixels.slice_mut(range.clone())?,
        &mut halves.slice_mut(range.clone())?,
        &Buffer::from_slice(device, &source)?.slice(range.clone())?,
        seed,
    )?;
    for (at, n) in Item::all([len]).zip(range) {
        widths(at, &mut host.0[n], &mut host.1[n], &mut host.2[n], &source[n], seed);
    }
    assert!(
        (bytes.to_vec()?, pixels.to_vec()?, halves.to_vec()?) == host,
        "{len} items from {offset}, seed {seed}"
    );
    Ok(())
}

tests! {
    fn the_first_program_of_the_manual_works(device: &Device) {
        let x = Buffer::from_slice(device, &[1.0f32, 2.0, 3.0])?;
        let mut y = Buffer::<f32>::zeros(device, 3)?;
        saxpy::launch(&mut y, &x, 2.0)?;
        saxpy::launch(&mut y.slice_mut(1..)?, &x.slice(..2)?, 2.0)?;
        device.synchronize()?;
        assert_eq!(y.to_vec()?, [2.0, 6.0, 10.0]);
        gather::launch(&mut y.slice_mut(..2)?, &x, 2)?;
        assert_eq!(y.to_vec()?, [1.0, 3.0, 10.0]);
    }

    fn every_length_offset_and_index_width_touches_just_its_elements(device: &Device) {
        for len in [0, 1, 3, 4, 5, 255, 1023, 1024, 1025, 4099, 100_003] {
            for (offset, seed) in [(0, 0), (1, 0), (16, usize::MAX), (3, usize::MAX)] {
                check_streaming(device, len, offset, seed)?;
            }
        }
    }

    fn items_know_their_position_along_each_axis(device: &Device) {
        check_shape(device, [777])?;
        for shape in [[1, 1], [3, 1000], [1000, 3], [129, 129], [1, 5000], [0, 4], [4, 0]] {
            check_shape(device, shape)?;
        }
        check_shape(device, [2, 0, 3])?;
        check_shape(device, [7, 5, 3])?;
        check_shape(device, [2, 3, 1, 4, 50])?;
    }

    fn a_view_is_indexed_by_axis(device: &Device) {
        #[kernel]
        fn trace(at: Item, out: &mut i32, cube: &View<i32, 3>) {
            for n in 0..cube.shape()[1] {
                *out += cube[[at.index(), n, n]] + cube.len() as i32;
            }
        }
        let (cube, mut out) = (Buffer::from_vec(device, (-1..12).collect())?, Buffer::zeros(device, 2)?);
        trace::launch(&mut out, &cube.slice(1..)?.view([2, 2, 3])?)?;
        assert_eq!(out.to_vec()?, [4 + 24, 6 + 10 + 24]);
    }

    fn many_buffers_can_be_written(device: &Device) {
        #[kernel]
        #[allow(clippy::too_many_arguments)]
        fn rotate(a: &mut u8, b: &mut u8, c: &mut u8, d: &mut u8, e: &mut u8, _: &u8, f: &mut u8) {
            (*a, *b, *c, *d, *e, *f) = (*b, *c, *d, *e, *f, *a);
        }
        let mut all = Buffer::from_vec(device, (0..7).flat_map(|n| [n; 33]).collect())?;
        let [a, b, c, d, e, f, unused] = &mut all.chunks_mut(33)?.collect::<Vec<_>>()[..] else { unreachable!() };
        rotate::launch(a, b, c, d, e, unused, f)?;
        assert_eq!(all.to_vec()?, [1, 2, 3, 4, 5, 0, 6].map(|n| [n; 33]).as_flattened());
    }

    fn mismatched_arguments_are_errors_that_name_them(target: &Target) {
        let (mut y, x) = (Buffer::filled(target, 4, 1.0)?, Buffer::zeros(target, 3)?);
        assert_eq!(saxpy::launch(&mut y, &x, 1.0).unwrap_err().to_string(), "cannot launch `saxpy`: `x` has length 3, where 4 is needed");
        assert!(matches!(saxpy::launch_over(3, &mut y, &x, 1.0), Err(Error::LengthMismatch { found: 4, expected: 3, .. })));
        let elsewhere = Buffer::zeros(&target.private(|_| {}), 4)?;
        assert!(matches!(saxpy::launch(&mut y, &elsewhere, 1.0), Err(Error::DeviceMismatch { what, .. }) if what == "`x`"));
        assert!(matches!(coordinates::launch_over([usize::MAX; 2], &mut Buffer::zeros(target, 1)?), Err(Error::TooLarge { .. })));

        let (mut bytes, mut ragged) = (Buffer::zeros(target, 4)?, Buffer::<u8>::zeros(target, 13)?);
        let message = widths::launch(&mut bytes, &mut ragged, &mut Buffer::zeros(target, 4)?, &y, 0).unwrap_err().to_string();
        assert_eq!(message, "cannot launch `widths`: `pixels` has length 13, which is not a multiple of its chunk of 3");
        assert_eq!(y.to_vec()?, [1.0; 4]);
    }
}
