//! A read-only array with several axes.

use compute_core::{Error, Result};

/// All of a buffer as a row-major array with `N` axes, which a kernel indexes as `view[[row, column]]`.
///
/// Each index is checked against its own axis. The caller of a launch passes `&buffer.view(shape)?`.
#[derive(Debug)]
pub struct View<'a, T, const N: usize> {
    /// Its length is the product of `shape`.
    elements: &'a [T],
    shape: [usize; N],
}

impl<'a, T, const N: usize> View<'a, T, N> {
    /// A view of host memory, for calling a kernel as a plain function.
    pub fn new(elements: &'a [T], shape: [usize; N]) -> Result<Self> {
        Self::check_shape(elements.len(), shape)?;
        Ok(Self { elements, shape })
    }

    /// An error unless `shape` has exactly `len` elements.
    #[doc(hidden)]
    pub fn check_shape(len: usize, shape: [usize; N]) -> Result<()> {
        const { assert!(N > 0, "a view has at least one axis") };
        let product = shape.iter().fold(1usize, |product, &extent| product.saturating_mul(extent));
        if product == len {
            return Ok(());
        }
        Err(Error::invalid(
            format!("view {len} elements with shape {shape:?}"),
            format!("that shape has {product}"),
        ))
    }

    /// The extent of each axis.
    #[inline(always)]
    pub fn shape(&self) -> [usize; N] {
        self.shape
    }

    /// The number of elements.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Whether an axis has extent zero.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    #[inline(always)]
    pub(crate) fn elements(&self) -> &'a [T] {
        self.elements
    }
}

impl<T, const N: usize> Clone for View<'_, T, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const N: usize> Copy for View<'_, T, N> {}
