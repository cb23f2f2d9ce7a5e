//! Queues a valid launch on a device that compiles its kernels.
#![allow(unsafe_code)]

use compute_core::{Byte, Memory};
use compute_ir::item::{Definition, Plan, Variant};
use smallvec::{SmallVec, smallvec};

use super::{Argument, Launch};
use crate::buffer::Locked;
use crate::device::HandleId;
use crate::{Device, Error, Result};

/// The arguments of a launch as a [`Plan`] lays them out, and the variant that they allow.
struct Packed<'a> {
    buffers: SmallVec<[&'a dyn Memory; 8]>,
    uniforms: SmallVec<[Byte; 256]>,
    variant: Variant,
    has_mirror: bool,
}

impl Launch<'_> {
    /// # Safety
    ///
    /// As for [`start`](Self::start). All buffers are on `device`, the shape has `count` items,
    /// which is not zero, and so has each buffer that items have their own elements of.
    pub(super) unsafe fn submit(
        &self,
        device: &Device,
        shape: &[usize],
        count: usize,
        definition: fn() -> Definition,
    ) -> Result<()> {
        let engine = &*device.engine;
        let entry = engine.kernels.entry(definition);
        let mut packed = Packed {
            buffers: SmallVec::new(),
            uniforms: smallvec![Byte::zeroed(); entry.plan.uniforms_size()],
            variant: Variant::ALL[0],
            has_mirror: false,
        };
        packed.variant.narrow = count <= Variant::NARROW_LIMIT;
        packed.sizes(8, shape);
        self.pack(&entry.plan, &mut packed)?;

        let compiled = entry.compiled(engine, packed.variant)?;
        let too_many = || {
            Error::invalid(
                self.operation(),
                format!("a shape of {shape:?} is more than one launch on {device} can hold"),
            )
        };
        let grid = entry.plan.grid(packed.variant, shape, compiled.limits).ok_or_else(too_many)?;
        let mut mirrors = packed.has_mirror.then(|| engine.mirrors.lock()).flatten();
        if let Some(mirrors) = &mut mirrors {
            self.use_mirrors(&entry.plan, &mut packed, mirrors)?;
        }
        let launch = |buffers: &[&dyn Memory], uniforms: &[Byte]| {
            // SAFETY: the plan made the kernel, its grid and the layout of its arguments. The kernel
            // checks every index but each item's own, which the caller has checked.
            engine.pool.retrying(|| unsafe { compiled.kernel.launch(grid, buffers, uniforms) })
        };
        match &compiled.checks {
            None => launch(&packed.buffers, &packed.uniforms)?,
            Some(checks) => {
                engine.faults.watch(engine, self.writers(&entry.plan), checks, |records, own| {
                    packed.word(0, own);
                    let buffers: SmallVec<[&dyn Memory; 8]> =
                        packed.buffers.iter().copied().chain([records]).collect();
                    launch(&buffers, &packed.uniforms)
                })?
            }
        }
        for argument in self.arguments {
            if let Argument::EachMut(extent) = argument {
                extent.mark_written();
            }
        }
        Ok(())
    }

    /// The handles of the buffers that the kernel writes.
    fn writers(&self, plan: &Plan) -> impl Iterator<Item = HandleId> {
        let written = self.arguments.iter().zip(plan.slots()).filter(|(_, slot)| slot.is_written);
        written.filter_map(|(argument, _)| Some(argument.extent()?.device().handle))
    }

    /// Points the kernel at the mirrors that it can use, and moves the other buffers to the device.
    fn use_mirrors<'a>(&self, plan: &Plan, packed: &mut Packed<'a>, mirrors: &mut Locked<'a>) -> Result<()> {
        let buffers = self
            .arguments
            .iter()
            .zip(plan.slots())
            .filter_map(|(argument, slot)| Some((argument, slot, argument.extent()?)));
        for (position, (argument, slot, extent)) in buffers.enumerate() {
            let writes = matches!(argument, Argument::EachMut(_));
            let streams =
                |offset| (writes || matches!(argument, Argument::Each(_))) && slot.is_aligned(offset);
            if let Some(mirror) = extent.place(mirrors, writes, streams)? {
                packed.buffers[position] = mirror.memory;
                packed.word(slot.offset, mirror.offset);
            }
        }
        Ok(())
    }

    #[inline]
    fn pack<'a>(&'a self, plan: &Plan, packed: &mut Packed<'a>) -> Result<()> {
        for (argument, slot) in self.arguments.iter().zip(plan.slots()) {
            if let Some(extent) = argument.extent() {
                extent.settle(slot.overwritten)?;
                packed.has_mirror |= extent.has_mirror();
                let region = extent.region();
                packed.buffers.push(region.memory);
                packed.word(slot.offset, region.offset);
                packed.variant.aligned &= slot.is_aligned(region.offset);
                packed.variant.narrow &= (1..=Variant::NARROW_LIMIT).contains(&extent.len());
            }
            match *argument {
                Argument::Slice(extent) => packed.sizes(slot.offset + 8, &[extent.len()]),
                Argument::View(_, shape) => packed.sizes(slot.offset + 8, shape),
                Argument::Size(size) => packed.sizes(slot.offset, &[size]),
                Argument::Value(bytes) => {
                    packed.uniforms[slot.offset..][..bytes.len()].copy_from_slice(bytes)
                }
                Argument::Item | Argument::Each(_) | Argument::EachMut(_) => {}
            }
        }
        Ok(())
    }
}

impl Packed<'_> {
    #[inline]
    fn word(&mut self, offset: usize, value: usize) {
        self.uniforms[offset..][..8].copy_from_slice(&(value as u64).to_le_bytes().map(Byte::new));
    }

    #[inline]
    fn sizes(&mut self, offset: usize, sizes: &[usize]) {
        for (position, &size) in sizes.iter().enumerate() {
            self.word(offset + 8 * position, size);
            self.variant.narrow &= size <= Variant::NARROW_LIMIT;
        }
    }
}
