//! All that the facade keeps for one device.

use std::ops::Deref;
use std::sync::Arc;

use compute_core::{Backend, Pool};

use super::faults::FaultLog;
use crate::buffer::Mirrors;
use crate::kernel::Library;

pub(crate) struct Engine {
    pub(crate) backend: Arc<dyn Backend>,
    pub(crate) pool: Pool,
    pub(crate) kernels: Library,
    pub(crate) faults: FaultLog,
    pub(crate) mirrors: Mirrors,
    /// Whether its memory comes from the global allocator, as a `Vec`'s does.
    pub(crate) holds_vecs: bool,
}

impl Engine {
    pub(super) fn new(backend: Arc<dyn Backend>) -> Self {
        let pool = Pool::new(Arc::clone(&backend));
        Self {
            backend,
            pool,
            kernels: Library::default(),
            faults: FaultLog::default(),
            mirrors: Mirrors::default(),
            holds_vecs: false,
        }
    }
}

/// An engine that a `Device` keeps alive. Every buffer has one, so for the built-in backends it is
/// not counted: that would be a third of the cost of an allocation.
#[derive(Clone)]
pub(crate) enum EngineRef {
    BuiltIn(&'static Engine),
    Counted(Arc<Engine>),
}

impl Deref for EngineRef {
    type Target = Engine;

    #[inline]
    fn deref(&self) -> &Engine {
        match self {
            Self::BuiltIn(engine) => engine,
            Self::Counted(engine) => engine,
        }
    }
}
