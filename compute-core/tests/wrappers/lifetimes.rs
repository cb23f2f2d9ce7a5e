//! Objects on any thread, and dropped in any order.

use std::thread;

use super::ledger::{ledger, with_ledger};
use super::samples::sample;
use super::{SOURCE, fill, no_cache};
use crate::fake;
use crate::wrapper::{Allocation, Buffer, ByteSize, Context, Queue, RawBuffer, Result};

/// Runs one step of [`use_everything`].
pub trait Place {
    fn run<T: Send>(step: impl FnOnce() -> T + Send) -> T;
}

pub struct Here;

impl Place for Here {
    fn run<T: Send>(step: impl FnOnce() -> T + Send) -> T {
        step()
    }
}

pub struct NewThread;

impl Place for NewThread {
    fn run<T: Send>(step: impl FnOnce() -> T + Send) -> T {
        thread::scope(|scope| scope.spawn(step).join().unwrap())
    }
}

/// Makes one object of each kind, checks each operation's result, and leaves work queued.
pub fn use_everything<P: Place>() -> Result<Vec<Box<dyn Send>>> {
    let device = P::run(|| fake::device(fake::api()))?;
    let context = P::run(|| Context::with_cache(device, no_cache()))?;
    let queue = P::run(|| Queue::new(&context))?;
    let program = P::run(|| fake::build(&context, SOURCE))?;
    let kernel = P::run(|| program.kernel("fill"))?;
    assert_eq!(P::run(|| kernel.group_limits())?.threads, 1024);

    let bytes = sample(1, 100 << 10);
    let mut buffer = P::run(|| Buffer::<u8>::zeros(&queue, bytes.len()))?;
    P::run(|| buffer.write(0, &bytes))?;
    assert!(P::run(|| buffer.to_vec())? == bytes);
    P::run(|| fill(&kernel, &queue, &buffer, 7))?;
    P::run(|| buffer.write(1, &[8]))?;
    let mut first = [0; 3];
    P::run(|| buffer.read(0, &mut first))?;
    assert_eq!(first, [7, 8, 7]);
    P::run(|| queue.synchronize())?;

    let raw = P::run(|| Allocation::allocate(&queue, ByteSize(2)))?;
    P::run(|| raw.copy_from(1, &raw, 0..1))?;
    P::run(|| buffer.write(0, &[9]))?;
    P::run(|| fill(&kernel, &queue, &buffer, 9))?;
    Ok(vec![Box::new(context), Box::new(queue), Box::new(program), Box::new(kernel), Box::new((buffer, raw))])
}

/// Uses and drops everything, with each step in `P`.
pub fn use_and_drop_everything<P: Place>() -> Result<()> {
    with_ledger(|| {
        use_everything::<P>()?.into_iter().for_each(|object| P::run(|| drop(object)));
        Ok(())
    })
}

#[test]
fn every_operation_works_as_the_first_call_on_a_new_thread() -> Result<()> {
    use_and_drop_everything::<NewThread>()
}

#[test]
fn every_drop_order_leaves_nothing_live() -> Result<()> {
    (0..120).try_for_each(|mut order| {
        with_ledger(|| {
            let mut objects = use_everything::<Here>()?;
            for left in (1..=objects.len()).rev() {
                assert_eq!(ledger().live("context").len(), 1, "the objects that are left need it");
                drop(objects.remove(order % left));
                order /= left;
            }
            Ok(())
        })
    })
}
