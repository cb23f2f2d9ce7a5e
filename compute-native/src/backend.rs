//! The CPU as a [`Backend`]. Each operation is done by the time it returns.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::ptr::NonNull;

use compute_core::{Backend, Byte, ByteSize, DeviceInfo, DeviceKind, Error, Limits, Memory, Region, Result};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use crate::{Cost, HostMemory, SimdLevel, run_items};

/// Copies are shared among threads in pieces of this size.
const PIECE: usize = 64 << 10;

/// The host's processor and memory.
#[derive(Debug)]
pub struct CpuBackend(DeviceInfo);

impl Default for CpuBackend {
    fn default() -> Self {
        let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let system = System::new_with_specifics(wanted.with_memory(MemoryRefreshKind::nothing().with_ram()));
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        // Where the system does not tell, only the allocator sets a limit.
        let memory =
            ByteSize::saturating(Some(system.total_memory()).filter(|&total| total > 0).unwrap_or(u64::MAX));
        Self(DeviceInfo {
            backend: "cpu",
            ordinal: 0,
            name: format!("{}, {}", brand.unwrap_or(std::env::consts::ARCH), SimdLevel::current()),
            kind: DeviceKind::Cpu,
            compute_units: std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32),
            memory,
            shares_host_memory: true,
            limits: Limits {
                max_allocation: memory,
                max_arguments: memory,
                max_group_size: u32::MAX,
                f64: true,
                atomics_64: true,
            },
            uuid: None,
        })
    }
}

// SAFETY: each method does all its work, on exactly the bytes named, before it returns.
unsafe impl Backend for CpuBackend {
    fn info(&self) -> &DeviceInfo {
        &self.0
    }

    fn allocate(&self, layout: Layout) -> Result<Box<dyn Memory>> {
        let (requested, limit) = (ByteSize(layout.size()), self.0.memory);
        let refused = || Error::OutOfMemory { device: self.0.id(), requested, in_use: ByteSize(0), limit };
        Ok(Box::new(HostMemory::allocate(layout).ok_or_else(refused)?))
    }

    unsafe fn zero(&self, region: Region<'_>) -> Result<()> {
        static COST: Cost = Cost::unknown();
        // SAFETY: the caller keeps the range inside, and to this call alone.
        let (pieces, rest) = unsafe { bytes(region)?.as_mut() }.as_chunks_mut::<PIECE>();
        rest.fill(Byte::zeroed());
        let _infallible =
            run_items([pieces.len()], (pieces, ((), ((), ((), ())))), &COST, |_, (piece, _)| {
                piece.fill(Byte::zeroed());
                Ok(())
            });
        Ok(())
    }

    unsafe fn copy(&self, from: Region<'_>, to: Region<'_>) -> Result<()> {
        // SAFETY: the caller keeps both ranges inside and apart, and nothing else writes `from`.
        unsafe { self.upload(bytes(from)?.as_ref(), to) }
    }

    unsafe fn upload(&self, from: &[Byte], to: Region<'_>) -> Result<()> {
        // SAFETY: the caller keeps the range inside, and to this call alone.
        copy_in_parallel(from, unsafe { bytes(to)?.as_mut() });
        Ok(())
    }

    unsafe fn download(&self, from: Region<'_>, to: &mut [Byte]) -> Result<()> {
        // SAFETY: the caller keeps the range inside, and nothing else writes it.
        copy_in_parallel(unsafe { bytes(from)?.as_ref() }, to);
        Ok(())
    }

    fn synchronize(&self) -> Result<()> {
        Ok(())
    }
}

fn bytes(region: Region<'_>) -> Result<NonNull<[Byte]>> {
    let start = region.memory.downcast::<HostMemory>()?.address();
    Ok(NonNull::slice_from_raw_parts(
        start.map_addr(|start| start.saturating_add(region.offset)).cast(),
        region.len,
    ))
}

fn copy_in_parallel(from: &[Byte], to: &mut [Byte]) {
    static COST: Cost = Cost::unknown();
    let ((from, from_rest), (to, to_rest)) = (from.as_chunks::<PIECE>(), to.as_chunks_mut::<PIECE>());
    to_rest.copy_from_slice(from_rest);
    let _infallible = run_items([to.len()], (to, (from, ((), ((), ())))), &COST, |_, (to, (from, _))| {
        to.copy_from_slice(from);
        Ok(())
    });
}
