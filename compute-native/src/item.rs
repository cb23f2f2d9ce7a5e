//! Where an item is in its launch.

/// The position of an item, in a launch with `N` axes. The last axis is the fastest.
///
/// The caller of a launch passes nothing for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item<const N: usize = 1> {
    pub(crate) index: usize,
    pub(crate) count: usize,
    pub(crate) position: [usize; N],
    pub(crate) shape: [usize; N],
}

impl<const N: usize> Item<N> {
    /// Every item of a launch of this shape, in order, for calling a kernel as a plain function.
    pub fn all(shape: [usize; N]) -> impl Iterator<Item = Self> {
        (0..Self::count_of(shape)).map(move |index| Self::at(index, shape))
    }

    /// The flat position, counted from zero in row-major order.
    #[inline(always)]
    pub fn index(&self) -> usize {
        self.index
    }

    /// The number of items in the launch.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The position along each axis.
    #[inline(always)]
    pub fn position(&self) -> [usize; N] {
        self.position
    }

    /// The extent of each axis of the launch.
    #[inline(always)]
    pub fn shape(&self) -> [usize; N] {
        self.shape
    }

    #[inline]
    pub(crate) fn count_of(shape: [usize; N]) -> usize {
        const { assert!(N > 0, "a launch has at least one axis") };
        shape.iter().fold(1, |count, &extent| count.saturating_mul(extent))
    }

    /// The item at an index that is below the count.
    #[inline]
    pub(crate) fn at(index: usize, shape: [usize; N]) -> Self {
        let (mut position, mut rest) = ([0; N], index);
        for axis in (1..N).rev() {
            (position[axis], rest) = (rest % shape[axis], rest / shape[axis]);
        }
        position[0] = rest;
        Self { index, count: Self::count_of(shape), position, shape }
    }

    /// The item that is `steps` further along the same row.
    #[inline(always)]
    pub(crate) fn along_row(mut self, steps: usize) -> Self {
        self.index += steps;
        self.position[N - 1] += steps;
        self
    }

    /// Moves to the start of the next row.
    #[inline(always)]
    pub(crate) fn next_row(&mut self) {
        self.index += self.shape[N - 1] - self.position[N - 1];
        self.position[N - 1] = 0;
        for axis in (0..N - 1).rev() {
            self.position[axis] += 1;
            if self.position[axis] < self.shape[axis] {
                return;
            }
            self.position[axis] = 0;
        }
    }
}
