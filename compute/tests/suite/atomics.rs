//! Atomics lose no update.

use compute::prelude::*;

const ITEMS: usize = 20_000;

#[kernel]
fn arithmetic<T: compute::AtomicElement>(at: Item, cells: &[Atomic<T>]) {
    let value = (at.index() % 100) as T - 10 as T;
    cells[0].fetch_add(value);
    cells[1].fetch_sub(T::ONE);
    cells[2].fetch_min(value);
    cells[3].fetch_max(value);
    cells[4].store(7 as T);
    let mut seen = cells[5].load();
    while at.index() < 100 {
        let found = cells[5].compare_and_swap(seen, seen + 2 as T);
        if found == seen {
            break;
        }
        seen = found;
    }
}

fn check<T: compute::AtomicElement>(
    device: &Device,
    number: fn(i64) -> T,
    [least, greatest]: [i64; 2],
) -> crate::Outcome {
    let mut cells = Buffer::filled(device, 6, number(5))?;
    arithmetic::launch_over(ITEMS, &mut cells)?;
    assert_eq!(cells.to_vec()?, [5 + 200 * 3950, 5 - ITEMS as i64, least, greatest, 7, 205].map(number));
    Ok(())
}

tests! {
    fn a_histogram_counts_every_item(device: &Device) {
        #[kernel]
        fn count(value: &u32, bins: &[Atomic<u32>]) {
            bins[*value as usize].fetch_add(1);
        }
        let values = Buffer::from_vec(device, (0..70_001).map(|n| n % 7).collect())?;
        let mut bins = Buffer::zeros(device, 9)?;
        count::launch(&values, &mut bins.slice_mut(1..)?)?;
        assert_eq!(bins.to_vec()?, [0, 10_001, 10_000, 10_000, 10_000, 10_000, 10_000, 10_000, 0]);
    }

    fn every_type_has_the_arithmetic(device: &Device) {
        check(device, |n| n as i32, [-10, 89])?;
        check(device, |n| n, [-10, 89])?;
        check(device, |n| n as u32, [0, -1])?;
        check(device, |n| n as u64, [0, -1])?;
        check(device, |n| n as f32, [-10, 89])?;
        check(device, |n| n as f64, [-10, 89])?;
    }

    fn previous_values_are_each_given_once(device: &Device) {
        #[kernel]
        fn draw(at: Item, ticket: &mut u64, cells: &[Atomic<u64>]) {
            let bit = 1 << (at.index() % 63);
            *ticket = cells[0].fetch_add(1);
            cells[1].fetch_or(bit);
            cells[2].fetch_and(!bit);
            cells[3].fetch_xor(cells[4].swap(*ticket + 1));
        }
        let (mut tickets, mut cells) = (Buffer::zeros(device, ITEMS)?, Buffer::from_slice(device, &[0, 0, !0, 0, 0])?);
        draw::launch(&mut tickets, &mut cells)?;
        let (mut tickets, cells) = (tickets.into_vec()?, cells.into_vec()?);
        tickets.sort_unstable();
        assert!(tickets.into_iter().eq(0..ITEMS as u64));
        assert_eq!(cells[..3], [ITEMS as u64, !0 >> 1, 1 << 63]);
        assert_eq!(cells[3] ^ cells[4], (1..=ITEMS as u64).fold(0, |all, swapped| all ^ swapped));
    }
}
