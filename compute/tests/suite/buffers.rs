//! Making, slicing, reading, writing and copying buffers.

use std::fmt::Debug;

use compute::prelude::*;
use compute::{Error, Readable};

use crate::reference::random;

#[derive(Clone, Copy, Debug, PartialEq, Element)]
#[repr(C)]
struct Padded(u8, f64);

fn holds<T: Element + Debug + PartialEq>(device: &Device, zero: T, value: T) -> crate::Outcome {
    let mut buffer = Buffer::zeros(device, 70)?;
    buffer.slice_mut(1..69)?.fill(value)?;
    buffer.slice_mut(5..=5)?.write(&[zero])?;
    let expected: Vec<T> = (0..70).map(|at| if matches!(at, 0 | 5 | 69) { zero } else { value }).collect();
    assert_eq!(buffer.to_vec()?, expected);
    assert_eq!(Buffer::filled(device, 3, value)?.into_vec()?, [value; 3]);
    Ok(())
}

tests! {
    fn each_kind_of_element_is_held(device: &Device) {
        holds(device, 0, -3i8)?;
        holds(device, false, true)?;
        holds(device, bf16::ZERO, bf16::PI)?;
        holds(device, 0, u128::MAX - 1)?;
        holds(device, [0.0; 3], [1.0f32, 2.0, 3.0])?;
        holds(device, Padded(0, 0.0), Padded(1, -0.5))?;
        holds(device, [0; 2000], [9u32; 2000])?;
    }

    fn any_length_and_offset_makes_the_round_trip(device: &Device) {
        let bytes: Vec<u8> = random().flat_map(u64::to_le_bytes).take((9 << 20) + 11).collect();
        for len in [1, 15, 16, 4096, 16_384, 16_385, 70_000, (1 << 20) + 1, (9 << 20) + 3] {
            for offset in [0, 3] {
                let (mut buffer, sent) = (Buffer::<u8>::zeros(device, len + 8)?, &bytes[offset + 2..][..len]);
                buffer.slice_mut(offset..offset + len)?.write(sent)?;
                let mut received = vec![1; len + 1];
                buffer.slice(offset..offset + len)?.read(&mut received[1..])?;
                assert!(received[1..] == *sent, "{len} bytes at {offset}");
                assert!(buffer.into_vec()? == [&[0; 3][..offset], sent, &[0; 8][offset..]].concat(), "{len} bytes at {offset}");
            }
        }
    }

    fn the_host_may_reuse_its_slice_at_once(device: &Device) {
        for len in [100, 1 << 20] {
            let (mut buffer, mut staging) = (Buffer::zeros(device, 6 * len)?, vec![0u32; len]);
            for (round, mut chunk) in buffer.chunks_mut(len)?.enumerate() {
                staging.fill(round as u32 + 1);
                chunk.write(&staging)?;
            }
            assert!(buffer.to_vec()?.chunks(len).zip(1..).all(|(chunk, round)| chunk.iter().all(|&value| value == round)));
        }
    }

    fn views_split_and_nest(device: &Device) {
        let mut buffer = Buffer::from_vec(device, (0..10).collect::<Vec<i32>>())?;
        let nested = buffer.slice(2..)?.slice(..=4)?.split_at(1)?.1;
        assert_eq!(nested.to_vec()?, [3, 4, 5, 6]);
        let chunks: Vec<_> = buffer.chunks(4)?.map(|chunk| chunk.to_vec()).collect::<Result<_, _>>()?;
        assert_eq!(chunks, [vec![0, 1, 2, 3], vec![4, 5, 6, 7], vec![8, 9]]);

        let (mut front, mut back) = buffer.split_at_mut(3)?;
        front.copy_from(&back.slice(4..)?)?;
        back.chunks_mut(3)?.last().ok_or("no chunk")?.fill(-1)?;
        assert_eq!(buffer.to_vec()?, [7, 8, 9, 3, 4, 5, 6, 7, 8, -1]);
    }

    fn copies_go_between_any_two_devices(device: &Device) {
        let values: Vec<u64> = random().take(300_001).collect();
        let here = Buffer::from_slice(device, &values)?;
        for other in Device::all() {
            let (there, mut back) = (here.slice(1..)?.to_device(&other)?, Buffer::zeros(device, values.len())?);
            assert_eq!(*there.device(), other);
            back.slice_mut(..300_000)?.copy_from(&there)?;
            assert!(back.to_vec()? == [&values[1..], &[0]].concat(), "through {other}");
        }
    }

    fn empty_buffers_take_part_in_everything(device: &Device) {
        let (mut empty, full) = (Buffer::<f32>::from_vec(device, Vec::with_capacity(4))?, Buffer::filled(device, 2, 1.0)?);
        empty.fill(1.0)?;
        empty.write(&[])?;
        empty.copy_from(&full.slice(2..)?)?;
        assert_eq!((empty.chunks(1)?.len(), empty.as_slice().is_empty()), (0, true));
        assert_eq!(empty.to_device(&Device::cpu())?.to_device(device)?.into_vec()?, []);
    }

    fn bad_ranges_and_lengths_are_errors_with_their_values(device: &Device) {
        let mut buffer = Buffer::from_slice(device, &[1u16, 2, 3])?;
        assert_eq!(buffer.slice(1..5).unwrap_err().to_string(), "cannot slice a buffer: the range 1..5 is not within a length of 3");
        assert!(matches!(buffer.slice_mut(..=usize::MAX), Err(Error::OutOfRange { .. })));
        assert!(matches!(buffer.split_at_mut(4), Err(Error::OutOfRange { end: 4, len: 3, .. })));
        assert!(matches!(buffer.write(&[0; 2]), Err(Error::LengthMismatch { found: 2, expected: 3, .. })));
        assert!(matches!(buffer.read(&mut [0; 4]), Err(Error::LengthMismatch { found: 4, expected: 3, .. })));
        assert!(matches!(buffer.copy_from(&Buffer::zeros(device, 1)?), Err(Error::LengthMismatch { found: 1, .. })));
        assert!(buffer.chunks(0).is_err() && buffer.view([2, 2]).is_err() && buffer.view([usize::MAX, usize::MAX, 3]).is_err());
        assert_eq!(buffer.to_vec()?, [1, 2, 3]);
    }

    fn only_the_cpu_keeps_a_vec_in_place(device: &Device) {
        let values = vec![[1u8; 3]; 1000];
        let (address, buffer) = (values.as_ptr(), Buffer::from_vec(device, values)?);
        if *device != Device::cpu() {
            assert!(buffer.as_host().is_err());
            return Ok(());
        }
        assert_eq!(buffer.as_host()?.as_ptr(), address);
        let mut grown = buffer.to_device(device)?.into_vec()?;
        grown.push([2; 3]);
        let returned = buffer.into_vec()?;
 assert_eq!((returned.as_ptr(), grown.len(), grown[999]), (address, 1001, [1; 3]));
    }
}
