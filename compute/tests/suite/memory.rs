//! The pool, and what a new buffer holds.

use compute::prelude::*;
use compute::{ByteSize, Error};

use crate::Target;

/// A buffer of zeros in a block that held something else.
fn recycled(device: &Device) -> compute::Result<Buffer<u32>> {
    drop(Buffer::from_slice(device, &[0xdead_beef_u32; 100])?);
    Buffer::zeros(device, 100)
}

tests! {
    fn freed_memory_is_reused_and_can_be_trimmed(target: &Target) {
        let device = target.private(|_| {});
        drop(Buffer::<u8>::zeros(&device, 1_000_000)?);
        let kept = Buffer::<u8>::zeros(&device, 999_000)?;
        let statistics = device.pool_statistics();
        assert_eq!((statistics.hits, statistics.misses, statistics.cached), (1, 1, ByteSize(0)));
        assert!((999_000..1_125_000).contains(&statistics.in_use.0), "{statistics:?}");

        drop(kept);
        assert_eq!((device.pool_statistics().in_use, device.pool_statistics().cached), (ByteSize(0), statistics.in_use));
        device.trim_pool()?;
        assert_eq!(device.pool_statistics().cached, ByteSize(0));
    }

    fn cached_blocks_make_way_for_a_larger_one(target: &Target) {
        let device = target.private(|proxy| (proxy.info.memory, proxy.info.shares_host_memory) = (ByteSize(1_000_000), false));
        drop(Buffer::filled(&device, 400_000, 1u8)?);
        let large = Buffer::filled(&device, 990_000, 2u8)?;
        assert!(matches!(Buffer::<u8>::zeros(&device, 20_000), Err(Error::OutOfMemory { requested: ByteSize(20_000), .. })));
        assert_eq!(large.slice(989_999..)?.to_vec()?, [2]);
    }

    fn a_vec_that_does_not_fit_comes_back(target: &Target) {
        let device = target.private(|proxy| proxy.info.memory = ByteSize(1000));
        let refused = Buffer::from_vec(&device, vec![7u8; 2000]).unwrap_err();
        assert!(refused.error().is_out_of_memory(), "{refused}");
        assert_eq!(refused.into_inner(), [7; 2000]);
    }

    fn an_absurd_size_is_an_error_and_the_device_goes_on(device: &Device) {
        assert!(matches!(Buffer::<u64>::zeros(device, usize::MAX / 8 + 2), Err(Error::TooLarge { .. })));
        let message = Buffer::<u8>::zeros(device, 1 << 50).unwrap_err().to_string();
        assert!(message.contains("out of memory") && message.contains("1.0 PiB"), "{message}");
        assert_eq!(Buffer::filled(device, 2, 7u8)?.to_vec()?, [7, 7]);
    }

    fn a_recycled_block_never_shows_its_old_contents(target: &Target) {
        #[kernel]
        fn sometimes(at: Item, out: &mut u32) {
            if at.index() > 0 {
                *out = 1;
            }
        }
        #[kernel]
        fn leaves_early(at: Item, out: &mut u32) {
            if at.index() == 0 {
                return;
            }
            *out = 1;
        }
        #[kernel]
        fn reads_first(at: Item, out: &mut u32) {
            *out += at.index().min(1) as u32;
        }
        #[kernel]
        fn in_part(out: &mut [u32; 100]) {
            out[99] = 1;
        }
        type Use = fn(&mut Buffer<u32>) -> compute::Result<()>;
        let uses: [Use; 7] = [
            |out| sometimes::launch(out),
            |out| leaves_early::launch(out),
            |out| reads_first::launch(out),
            |out| in_part::launch(out),
            |out| out.slice_mut(1..)?.fill(1),
            |out| out.slice_mut(99..)?.write(&[1]),
            |out| out.slice_mut(1..)?.copy_from(&Buffer::filled(&Device::cpu(), 99, 1)?),
        ];
        let device = target.private(|_| {});
        for (position, first_use) in uses.into_iter().enumerate() {
            let mut out = recycled(&device)?;
            first_use(&mut out)?;
            let out = out.to_vec()?;
            assert!((out[0], out[99]) == (0, 1) && out.iter().all(|&value| value <= 1), "use {position}: {out:?}");
        }
        assert_eq!(recycled(&device)?.to_device(&Device::cpu())?.to_vec()?, [0; 100]);

        let (mut out, short) = (recycled(&device)?, Buffer::filled(&device, 50, 1)?);
        assert!(kernel_library::take::launch(&mut out, &short).and_then(|()| device.synchronize()).is_err());
        assert!(out.to_vec()?.iter().all(|&value| value <= 1));
    }

    fn threads_share_a_device_and_a_buffer(device: &Device) {
        #[kernel]
        fn add(out: &mut u32, addend: u32) {
            *out += addend;
        }
        let mut shared = Buffer::zeros(device, 8 * 1001)?;
        std::thread::scope(|scope| {
            let work = |(mut own, addend): (compute::SliceMut<'_, u32>, u32)| {
                for round in 1..=40 {
                    let mut scratch = own.to_device(device)?;
                    add::launch(&mut scratch, addend)?;
                    own.copy_from(&scratch)?;
                    assert!(own.to_vec()? == [round * addend; 1001]);
                }
                Ok(())
            };
            let threads: Vec<_> = shared.chunks_mut(1001)?.zip(1..).map(|share| scope.spawn(move || work(share))).collect();
            threads.into_iter().try_for_each::<_, compute::Result<()>>(|thread| thread.join().expect("the thread's checks hold"))
        })?;
    }
}
