//! The kernels that a device has compiled.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use compute_core::{CompiledKernel, DeviceInfo};
use compute_ir::Kernel;
use compute_ir::item::{Definition, GroupLimits, Plan, Variant};

use crate::device::{Checks, Engine};
use crate::{Error, Result};

const CHAINS: usize = 512;

/// A hash table that only grows, so that a launch finds its kernel without a lock.
///
/// The key is the address of the function that gives a kernel's definition. Equal addresses mean
/// the same code; should one function have two addresses, it is only compiled twice.
pub(crate) struct Library(Box<[Link]>);

type Link = OnceLock<Box<Entry>>;

pub(super) struct Entry {
    key: usize,
    next: Link,
    pub(super) plan: Plan,
    kernel: &'static str,
    variants: [OnceLock<Compiled>; Variant::ALL.len()],
    /// Threads that need the same kernel wait for one compilation. Other kernels go on.
    compiling: Mutex<()>,
}

pub(super) struct Compiled {
    pub(super) kernel: Box<dyn CompiledKernel>,
    pub(super) limits: GroupLimits,
    /// Absent if it cannot fail.
    pub(super) checks: Option<Arc<Checks>>,
}

impl Default for Library {
    fn default() -> Self {
        Self(std::iter::repeat_with(OnceLock::new).take(CHAINS).collect())
    }
}

impl Library {
    #[inline]
    pub(super) fn entry(&self, definition: fn() -> Definition) -> &Entry {
        let key = definition as usize;
        // Functions are aligned, so the low bits of their addresses are all alike.
        let mut link = &self.0[key / 16 % CHAINS];
        loop {
            match link.get_or_init(|| Entry::new(key, definition())) {
                entry if entry.key == key => return entry,
                other => link = &other.next,
            }
        }
    }
}

impl Entry {
    #[cold]
    fn new(key: usize, definition: Definition) -> Box<Self> {
        let (kernel, plan) = (definition.name, Plan::new(definition));
        Box::new(Self {
            key,
            next: Link::new(),
            plan,
            kernel,
            variants: Default::default(),
            compiling: Mutex::new(()),
        })
    }

    #[inline]
    pub(super) fn compiled(&self, engine: &Engine, variant: Variant) -> Result<&Compiled> {
        self.variants[variant.position()].get().map_or_else(|| self.compile(engine, variant), Ok)
    }

    #[cold]
    fn compile(&self, engine: &Engine, variant: Variant) -> Result<&Compiled> {
        let (_alone, slot) = (
            self.compiling.lock().unwrap_or_else(PoisonError::into_inner),
            &self.variants[variant.position()],
        );
        if let Some(compiled) = slot.get() {
            return Ok(compiled);
        }
        let ir = self.plan.build(variant);
        check_support(&ir, engine.backend.info())?;
        let kernel = engine.pool.retrying(|| engine.backend.compile(&ir)).map_err(|error| match error {
            Error::Build { log, .. } => Error::Build {
                program: format!("kernel `{}` for {}", self.kernel, engine.backend.info().id()),
                log,
            },
            other => other,
        })?;
        let checks = (!ir.checks().is_empty())
            .then(|| Arc::new(Checks { kernel: self.kernel, list: ir.checks().to_vec() }));
        Ok(slot.get_or_init(|| Compiled { limits: kernel.group_limits(), kernel, checks }))
    }
}

fn check_support(kernel: &Kernel, device: &DeviceInfo) -> Result<()> {
    let needs = [
        ("`f64`", kernel.needs_f64() && !device.limits.f64),
        ("64-bit atomics", kernel.needs_wide_atomics() && !device.limits.atomics_64),
    ];
    if let Some((what, _)) = needs.into_iter().find(|(_, lacking)| *lacking) {
        return Err(device.lacks(format!("{what}, which kernel `{}` needs", kernel.name())));
    }
    let (value, limit) = (kernel.argument_size() as u128, device.limits.max_arguments.0 as u128);
    if value > limit {
        let operation = format!("launch `{}` on {}", kernel.name(), device.id());
        return Err(Error::TooLarge {
            operation,
            what: "the size in bytes of what it takes by value (a buffer has no such limit)",
            value,
            limit,
        });
    }
    Ok(())
}
