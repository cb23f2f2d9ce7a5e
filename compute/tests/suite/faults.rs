//! What makes Rust panic is an error with its place, touches nothing, and leaves the device usable.

use compute::prelude::*;
use compute::{Error, Fault, FaultKind};
use kernel_library::take;

use crate::Target;

fn fault_of(device: &Device, launch: compute::Result<()>) -> (&'static str, Fault) {
    let error = launch.and_then(|()| device.synchronize());
    assert_eq!(device.synchronize(), Ok(()), "a fault is reported once");
    let Err(Error::Kernel { kernel, fault }) = error else { panic!("{error:?} is not a kernel's fault") };
    (kernel, fault)
}

const FIRST_LINE: u32 = line!();
#[kernel]
fn risky(out: &mut i32, choice: u8, n: i32, grid: View<i32, 2>) {
    *out = match choice {
        0 => 7 / n,
        1 => 7 % n,
        2 => [1, 2][(n + 2) as usize],
        3 => grid[[0, (n + 3) as usize]],
        4 => n.ilog2() as i32,
        _ => count_steps(n as usize),
    };
}

#[kernel]
fn count_steps(step: usize) -> i32 {
    let mut count = 0;
    for _ in (0..9).step_by(step) {
        count += 1;
    }
    count
}

tests! {
    fn each_kind_names_its_kernel_and_line(target: &Target) {
        let device = &target.private(|_| {});
        let (mut out, grid) = (Buffer::filled(device, 1000, -1)?, Buffer::zeros(device, 6)?);
        let expected = [
            (FaultKind::DivisionByZero, 4, 0, 0),
            (FaultKind::DivisionByZero, 5, 0, 0),
            (FaultKind::IndexOutOfRange, 6, 2, 2),
            (FaultKind::IndexOutOfRange, 7, 3, 3),
            (FaultKind::LogarithmOfNonPositive, 8, 0, 0),
            (FaultKind::ZeroStep, 16, 0, 0),
        ];
        for (choice, expected) in (0..).zip(expected) {
            let (kernel, Fault { kind, site, index, len }) = fault_of(device, risky::launch(&mut out, choice, 0, &grid.view([2, 3])?));
            assert_eq!((kernel, site.file, (kind, site.line - FIRST_LINE, index, len)), ("risky", file!(), expected));
        }
        assert_eq!(out.to_vec()?, [-1; 1000]);
        risky::launch(&mut out, 5, 4, &grid.view([2, 3])?)?;
        assert_eq!(out.to_vec()?, [3; 1000]);
    }

    fn a_read_reports_a_bad_index_with_its_values(target: &Target) {
        let device = &target.private(|_| {});
        let (mut out, table) = (Buffer::zeros(device, 5001)?, Buffer::filled(device, 6000, 1)?);
        let message = take::launch(&mut out, &table.slice(..5000)?).and_then(|()| out.to_vec()).unwrap_err().to_string();
        assert!(message.starts_with("kernel `take` failed at ") && message.contains("lib.rs:"), "{message}");
        assert!(message.ends_with(": index 5000 is out of range for length 5000"), "{message}");
        assert_eq!(out.slice(5000..)?.to_vec()?, [0]);
        assert_eq!(fault_of(device, take::launch(&mut out.slice_mut(..1)?, &table.slice(..0)?)).1.len, 0);
    }

    // On the CPU such a kernel defers its checks, so that it vectorises.
    fn a_bad_index_beside_math_spoils_no_item(target: &Target) {
        #[kernel]
        fn weigh(out: &mut f32, key: &u32, table: &[f32]) {
            *out += table[*key as usize].exp2();
        }
        let device = &target.private(|_| {});
        let keys: Vec<u32> = (0..3000).map(|item| if item == 1234 { 77 } else { item % 3 }).collect();
        let (keys, table) = (Buffer::from_vec(device, keys)?, Buffer::filled(device, 3, 0.0)?);
        let mut out = Buffer::filled(device, 3000, 5.0)?;
        let (_, fault) = fault_of(device, weigh::launch(&mut out, &keys, &table));
        assert_eq!((fault.kind, fault.index, fault.len), (FaultKind::IndexOutOfRange, 77, 3));
        let out = out.into_vec()?;
        assert_eq!(out[1234], 5.0);
        assert!(out.iter().all(|sum| [5.0, 6.0].contains(sum)), "an item ran at most once");

        let launch = weigh::launch(&mut Buffer::zeros(device, 3000)?, &keys, &table.slice(..0)?);
        assert_eq!(fault_of(device, launch).1.len, 0);
    }

    fn a_bad_index_ends_a_search_with_no_other_end(target: &Target) {
        #[kernel]
        fn search(out: &mut usize, x: &f32, bounds: &[f32]) {
            for step in 0..usize::MAX {
                if bounds[step] > x.exp() {
                    *out = step;
                    break;
                }
            }
        }
        let device = &target.private(|_| {});
        let (x, bounds) = (Buffer::filled(device, 1, 5.0)?, Buffer::filled(device, 2, 1.0)?);
        assert_eq!(fault_of(device, search::launch(&mut Buffer::zeros(device, 1)?, &x, &bounds)).1.index, 2);
    }

    fn a_bad_index_writes_nowhere(target: &Target) {
        #[kernel]
        fn poke(index: &usize, cells: &[Atomic<u32>]) {
            cells[*index].store(1);
        }
        let device = &target.private(|_| {});
        let mut cells = Buffer::zeros(device, 12)?;
        for index in [4, usize::MAX, usize::MAX / 2 + 2] {
            let launch = poke::launch(&Buffer::filled(device, 1, index)?, &mut cells.slice_mut(4..8)?);
            assert_eq!(fault_of(device, launch).1.index, index as u64);
        }
        assert_eq!(cells.to_vec()?, [0; 12]);
    }

    fn a_wrong_result_does_not_leave_for_another_device(target: &Target) {
        let device = &target.private(|_| {});
        let mut out = Buffer::zeros(device, 3)?;
        let copied = take::launch(&mut out, &Buffer::zeros(device, 2)?).and_then(|()| out.to_device(&Device::cpu()));
        assert!(matches!(copied, Err(Error::Kernel { .. })));
    }

    fn the_launching_thread_is_told_even_if_another_was_first(target: &Target) {
        let device = &target.private(|_| {});
        let mut out = Buffer::zeros(device, 3)?;
        let launched = take::launch(&mut out, &Buffer::zeros(device, 2)?);
        let elsewhere = std::thread::scope(|scope| scope.spawn(|| device.synchronize()).join().expect("it does not panic"));
        assert_ne!(launched.is_err(), elsewhere.is_err());
        assert!(matches!(launched.and_then(|()| out.to_vec()), Err(Error::Kernel { .. })));
        assert_eq!(device.synchronize(), Ok(()));
    }

    fn the_owner_of_an_output_is_told_even_if_others_were_first(target: &Target) {
        #[kernel]
        fn look_up(key: &usize, out: &mut u32, table: &[u32]) {
            *out = table[*key];
        }
        // Two values for one device. A thread of its own keeps the fault from other tests.
        let name = target.to_string();
        let (theirs, ours): (Device, Device) = (name.parse()?, name.parse()?);
        let (keys, table) = (Buffer::filled(&theirs, 2, 9)?, Buffer::zeros(&theirs, 1)?);
        let mut out = Buffer::zeros(&ours, 2)?;
        let launch = || (look_up::launch(&keys, &mut out, &table), theirs.synchronize());
        let (launched, waited) = std::thread::scope(|scope| scope.spawn(launch).join().expect("it does not panic"));
        assert_ne!(launched.is_err(), waited.is_err());
        assert!(matches!(launched.and_then(|()| out.to_vec()), Err(Error::Kernel { .. })));
        assert_eq!((ours.synchronize(), theirs.synchronize()), (Ok(()), Ok(())));
    }

    fn rayon_tasks_each_get_their_own_fault(target: &Target) {
        let device = &target.private(|_| {});
        let task = |table_len| {
            let (mut out, table) = (Buffer::<u32>::zeros(device, 1 << 20)?, Buffer::zeros(device, table_len)?);
            take::launch(&mut out.slice_mut(..2)?, &table).and_then(|()| out.to_vec())
        };
        let worker = rayon_core::ThreadPoolBuilder::new().num_threads(1).build()?;
        worker.scope(|scope| {
            for table_len in [1, 2].repeat(6) {
                scope.spawn(move |_| assert_eq!(task(table_len).is_ok(), table_len == 2));
            }
        });
    }

    fn a_fault_outlasts_many_other_launches(target: &Target) {
        let device = &target.private(|_| {});
        let (mut out, table) = (Buffer::zeros(device, 3)?, Buffer::zeros(device, 3)?);
        let launched = take::launch(&mut out, &table.slice(1..)?);
        for _ in 0..300 {
            std::thread::scope(|scope| scope.spawn(|| take::launch(&mut out, &table)).join().expect("it does not panic"))?;
        }
        assert_eq!(fault_of(device, launched).1.len, 2);
    }
}
