//! The current context, and a context that is lost.

use compute_cuda::{Buffer, Error, Result};

use crate::fake::CONTEXTS;
use crate::wrappers::ledger::{ledger, with_ledger};
use crate::wrappers::lifetimes::{Place, use_and_drop_everything};
use crate::wrappers::{assert_fails_with, fill, fill_kernel, open};

struct ForeignContext;

impl Place for ForeignContext {
    fn run<T: Send>(step: impl FnOnce() -> T + Send) -> T {
        const FOREIGN: [usize; 2] = [0x200, 0x300];
        CONTEXTS.set(FOREIGN.to_vec());
        let result = step();
        assert_eq!(CONTEXTS.take(), FOREIGN);
        result
    }
}

#[test]
fn every_operation_works_under_a_foreign_context_and_leaves_it_current() -> Result<()> {
    use_and_drop_everything::<ForeignContext>()
}

#[test]
fn a_failed_call_leaves_the_foreign_context_current() -> Result<()> {
    with_ledger(|| {
        let queue = open()?;
        ledger().broken = Some(("cuStreamSynchronize", 999));
        assert_fails_with(ForeignContext::run(|| queue.synchronize()), &["CUDA_ERROR_UNKNOWN"]);
        Ok(())
    })
}

#[test]
fn after_a_permanent_error_calls_give_the_first_cause_and_drops_are_silent() -> Result<()> {
    with_ledger(|| {
        let queue = open()?;
        let (kernel, mut buffer) = (fill_kernel(&queue)?, Buffer::from_slice(&queue, &[1u8, 2])?);
        fill(&kernel, &queue, &buffer, 3)?;
        ledger().lost = Some(700);
        let first = queue.synchronize();
        assert!(matches!(&first, Err(Error::DeviceLost(cause)) if cause.code == 700), "{first:?}");

        ledger().lost = Some(719);
        let later = [
            queue.synchronize(),
            buffer.to_vec().map(drop),
            buffer.write(0, &[4]),
            fill(&kernel, &queue, &buffer, 5),
            Buffer::<u8>::zeros(&queue, 1).map(drop),
            fill_kernel(&queue).map(drop),
        ];
        later.iter().for_each(|result| assert_eq!(*result, first));
        assert_fails_with(first, &["lost", "cuStreamSynchronize", "ILLEGAL_ADDRESS"]);
        Ok(())
    })
}
