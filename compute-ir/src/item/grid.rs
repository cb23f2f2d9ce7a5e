//! How many threads a launch has, and in what groups.

use super::{Plan, Variant};

const PREFERRED_GROUP: u32 = 256;
/// A row of a group that is this wide reads whole cache lines, and leaves room for a second row.
const PREFERRED_ROW: u32 = 128;
/// CUDA's limit on the second and third axis. The first allows `i32::MAX`.
const MOST_GROUPS: u64 = 65_535;
/// Keeps each axis of a wide launch under 2^32 threads, which some OpenCL drivers need.
const MOST_WIDE_GROUPS: u64 = 1 << 22;

/// The largest group that a compiled kernel can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupLimits {
    /// Threads in all.
    pub threads: u32,
    /// Threads along the first two axes.
    pub per_axis: [u32; 2],
}

/// The threads of a launch, the fastest axis first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of groups along each axis.
    pub groups: [u32; 3],
    /// The number of threads along each axis of a group.
    pub group_size: [u32; 3],
}

impl Grid {
    /// Whether it has no thread.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.groups.contains(&0) || self.group_size.contains(&0)
    }
}

impl Plan {
    /// The threads for a launch of at least one item, or `None` if no grid is that large.
    #[inline]
    pub fn grid(&self, variant: Variant, shape: &[usize], limits: GroupLimits) -> Option<Grid> {
        let (&width, outer) = shape.split_last()?;

        let threads = limits.threads.min(PREFERRED_GROUP);
        if outer.is_empty() {
            return flat(width as u64, self.lanes as u64, threads.min(limits.per_axis[0]), variant);
        }
        by_rows(
            outer.iter().product::<usize>().div_ceil(self.lanes) as u64,
            width as u64,
            threads,
            limits.per_axis,
        )
    }
}

#[inline]
fn flat(items: u64, lanes: u64, threads: u32, variant: Variant) -> Option<Grid> {
    let groups = items.div_ceil(lanes * u64::from(threads));
    let [x, y] = if variant.narrow { [groups as u32, 1] } else { fold(groups, MOST_WIDE_GROUPS)? };
    Some(Grid { groups: [x, y, 1], group_size: [threads, 1, 1] })
}

fn by_rows(rows: u64, width: u64, threads: u32, per_axis: [u32; 2]) -> Option<Grid> {
    let covering = |extent: u64| (extent.min(threads.into()) as u32).next_power_of_two();
    let row_limit = PREFERRED_ROW.max(threads / covering(rows));
    let across = covering(width).min(row_limit).min(threads).min(per_axis[0]);
    let down = (threads / across).min(per_axis[1]);
    let x = i32::try_from(width.div_ceil(across.into())).ok()? as u32;
    let [y, z] = fold(rows.div_ceil(down.into()), MOST_GROUPS)?;
    Some(Grid { groups: [x, y, z], group_size: [across, down, 1] })
}

/// Spreads `groups` evenly over two axes.
fn fold(groups: u64, most: u64) -> Option<[u32; 2]> {
    let outer = groups.div_ceil(most);
    (outer <= MOST_GROUPS).then(|| [groups.div_ceil(outer) as u32, outer as u32])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn threads(grid: Grid, axes: &[usize]) -> u64 {
        axes.iter().map(|&axis| u64::from(grid.groups[axis]) * u64::from(grid.group_size[axis])).product()
    }

    #[test]
    fn a_flat_grid_covers_every_item_at_the_32_bit_boundaries() {
        for items in [1, 255, 257, (1 << 31) - 1, 1 << 31, (1 << 32) - 1, 1 << 32, (1 << 32) + 5, 1 << 37] {
            for (lanes, group) in [(1, 1), (1, 3), (4, 64), (16, 256)] {
                let narrow = items <= Variant::NARROW_LIMIT as u64;
                let grid = flat(items, lanes, group, Variant { narrow, aligned: true }).unwrap();
                let covered = threads(grid, &[0, 1, 2]) * lanes;
                assert!(covered >= items && covered - items <= items / 1000 + 4096, "{items}: {grid:?}");
                assert!(threads(grid, &[0]) <= u32::MAX.into() && u64::from(grid.groups[1]) <= MOST_GROUPS);
                assert!(!narrow || covered <= u32::MAX.into());
            }
        }
    }

    #[test]
    fn a_grid_of_rows_covers_tall_and_wide_shapes_within_the_limits() {
        for (rows, width) in [(1, 1), (1, 1 << 32), (1 << 31, 1), (70_000, 300), (1 << 24, 3), (2, 1000)] {
            for limit in [3, 64, 256] {
                let grid = by_rows(rows, width, limit, [1024, 1024]).unwrap();
                assert!(threads(grid, &[0]) >= width && threads(grid, &[1, 2]) >= rows, "{grid:?}");
                assert!(grid.groups[1..].iter().all(|&groups| u64::from(groups) <= MOST_GROUPS));
            }
        }
        assert_eq!(by_rows(100, 100, 3, [1024; 2]).unwrap().group_size, [3, 1, 1]);
    }

    #[test]
    fn a_launch_beyond_any_grid_is_refused() {
        assert_eq!(flat(u64::MAX, 1, 256, Variant { narrow: false, aligned: true }), None);
        assert_eq!(by_rows(1 << 50, 1000, 256, [1024; 2]), None);
    }
}
