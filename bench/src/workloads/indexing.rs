//! Kernels that read at indices of their own making, each of which we check and C does not.

use compute::prelude::*;
use rayon::prelude::*;

use super::{Grain, PlainC, Workload};
use crate::host_array::HostArray;
use crate::value::Tolerance;

/// The mean of four neighbours on a square grid of `len` cells. The border is copied.
pub fn stencil_2d(len: usize) -> Workload<f32, f32, u32> {
    #[kernel]
    fn by_axis(at: Item<2>, out: &mut f32, grid: View<f32, 2>) {
        let [y, x] = at.position();
        let [height, width] = at.shape();
        *out = if x > 0 && x + 1 < width && y > 0 && y + 1 < height {
            0.25 * (grid[[y - 1, x]] + grid[[y, x - 1]] + grid[[y, x + 1]] + grid[[y + 1, x]])
        } else {
            grid[[y, x]]
        };
    }

    let side = len.isqrt();
    Workload {
        name: "stencil_2d",
        len: side * side,
        inputs: 1,
        parameter: side as u32,
        ours: |out, grid, side| {
            let shape = [side as usize; 2];
            by_axis::launch_over(shape, out, &grid[0].view(shape)?)
        },
        rayon: Some(stencil_by_rows),
        plain_c: Some(PlainC::square(include_str!("plain_c/stencil_2d.c"), side)),
        expected: |index, _, grid, side| {
            let side = side as usize;
            stencil_at(&grid[0], side, index / side, index % side)
        },
        tolerance: Tolerance::EXACT,
    }
}

/// The same on a flat slice, with the column found by `%`.
pub fn stencil_flat(len: usize) -> Workload<f32, f32, u32> {
    #[kernel]
    fn by_index(at: Item, out: &mut f32, grid: &[f32], side: usize) {
        let i = at.index();
        let x = i % side;
        *out = if x > 0 && x + 1 < side && i >= side && i + side < grid.len() {
            0.25 * (grid[i - side] + grid[i - 1] + grid[i + 1] + grid[i + side])
        } else {
            grid[i]
        };
    }

    let square = stencil_2d(len);
    let source = include_str!("plain_c/stencil_flat.c");
    Workload {
        name: "stencil_flat",
        ours: |out, grid, side| by_index::launch(out, &grid[0], side as usize),
        rayon: None,
        plain_c: Some(PlainC::flat(source, square.len)),
        ..square
    }
}

#[inline]
fn stencil_at(grid: &[f32], side: usize, y: usize, x: usize) -> f32 {
    let i = y * side + x;
    if x > 0 && x + 1 < side && y > 0 && y + 1 < side {
        0.25 * (grid[i - side] + grid[i - 1] + grid[i + 1] + grid[i + side])
    } else {
        grid[i]
    }
}

fn stencil_by_rows(out: &mut [f32], grid: &[HostArray<f32>], side: u32, grain: Grain) {
    let (grid, side): (&[f32], usize) = (&grid[0], side as usize);
    let rows = out.par_chunks_mut(side).enumerate().with_min_len(grain.0);
    rows.for_each(move |(y, row)| {
        for (x, out) in row.iter_mut().enumerate() {
            *out = stencil_at(grid, side, y, x);
        }
    });
}

/// Reads a table at random places.
pub fn gather(len: usize) -> Workload<u32, u32, u32> {
    #[kernel]
    fn look_up(out: &mut u32, key: &u32, table: &[u32], mask: u32) {
        *out = table[(*key & mask) as usize];
    }

    Workload {
        name: "gather",
        len,
        inputs: 2,
        parameter: (1 << len.ilog2()) - 1,
        ours: |out, inputs, mask| look_up::launch(out, &inputs[0], &inputs[1], mask),
        rayon: Some(|out, inputs, mask, grain| {
            let (keys, table): (&[u32], &[u32]) = (&inputs[0], &inputs[1]);
            let items = out.par_iter_mut().zip(keys).with_min_len(grain.0);
            items.for_each(move |(out, key)| *out = table[(*key & mask) as usize]);
        }),
        plain_c: None,
        expected: |index, _, inputs, mask| inputs[1][(inputs[0][index] & mask) as usize],
        tolerance: Tolerance::EXACT,
    }
}
