//! All that the facade keeps for one device.

use std::sync::Arc;

use compute_core::{Backend, Pool};

use super::faults::FaultLog;
use crate::kernel::Library;

pub(crate) struct Engine {
    pub(crate) backend: Arc<dyn Backend>,
    pub(crate) pool: Pool,
    pub(crate) kernels: Library,
    pub(crate) faults: FaultLog,
    /// Whether its memory comes from the global allocator, as a `Vec`'s does.
    pub(crate) holds_vecs: bool,
}

impl Engine {
    pub(super) fn new(backend: Arc<dyn Backend>) -> Self {
        let pool = Pool::new(Arc::clone(&backend));
        Self { backend, pool, kernels: Library::default(), faults: FaultLog::default(), holds_vecs: false }
    }
}
