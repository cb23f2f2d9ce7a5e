//! Sizes past 32 bits, and transfers of many pieces.

use compute::prelude::*;

const BEYOND_32_BITS: usize = (u32::MAX as usize).saturating_add(6);

tests! {
    fn a_map_reaches_the_last_of_more_than_2_to_the_32_bytes(device: &Device) {
        #[kernel]
        fn number(at: Item, byte: &mut u8) {
            *byte += (at.index() % 251) as u8;
        }
        #[kernel]
        fn from_the_end(at: Item, out: &mut u8, bytes: &[u8]) {
            *out = bytes[bytes.len() - 1 - at.index()];
        }
        let (mut bytes, mut last) = (Buffer::zeros(device, BEYOND_32_BITS)?, Buffer::zeros(device, 20)?);
        number::launch(&mut bytes)?;
        from_the_end::launch(&mut last, &bytes)?;
        let expected: Vec<u8> = (BEYOND_32_BITS - 20..BEYOND_32_BITS).map(|index| (index % 251) as u8).collect();
        assert_eq!(bytes.slice(BEYOND_32_BITS - 20..)?.to_vec()?, expected);
        assert!(last.to_vec()?.iter().eq(expected.iter().rev()));
    }

    fn more_than_2_to_the_32_items_each_run_once(device: &Device) {
        #[kernel]
        fn sample<const N: usize>(at: Item<N>, total: &[Atomic<usize>]) {
            if at.index() % (1 << 20) == 4 {
                total[0].fetch_add(at.index());
            }
        }
        let mut totals = Buffer::zeros(device, 2)?;
        sample::launch_over([BEYOND_32_BITS], &mut totals)?;
        sample::launch_over([1 << 24 | 1, 256], &mut totals.slice_mut(1..)?)?;
        assert_eq!(totals.to_vec()?, [(4..BEYOND_32_BITS).step_by(1 << 20).sum::<usize>(); 2]);
    }

    fn threads_move_many_megabytes_at_once(device: &Device) {
        let round_trip = |seed: u32| {
            let values: Vec<u32> = (0..20_000_003).map(|n: u32| n.wrapping_mul(seed)).collect();
            let relayed = Buffer::from_slice(device, &values)?.to_device(&Device::best()?)?;
            Ok::<_, compute::Error>(relayed.to_vec()? == values)
        };
        let threads = std::thread::scope(|scope| [3, 5, 7].map(|seed| scope.spawn(move || round_trip(seed))).map(|thread| thread.join()));
        assert!(threads.iter().all(|outcome| matches!(outcome, Ok(Ok(true)))), "{threads:?}");
    }
}
