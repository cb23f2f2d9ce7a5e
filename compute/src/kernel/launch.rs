//! Validates a launch, once for every backend.
#![allow(unsafe_code)]
#![allow(missing_docs, reason = "only generated code uses these")]

use compute_core::{Byte, bytes_of};
use compute_ir::item::Definition;

use crate::buffer::Extent;
use crate::{Element, Error, Result};

/// One argument of a launch, with its type erased.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Item,
    Each(Extent<'a>),
    EachMut(Extent<'a>),
    /// For `&[T]` and `&[Atomic<T>]`.
    Slice(Extent<'a>),
    View(Extent<'a>, &'a [usize]),
    Size(usize),
    Value(&'a [Byte]),
}

impl<'a> Argument<'a> {
    #[inline]
    pub fn value<T: Element>(value: &'a T) -> Self {
        Self::Value(bytes_of(std::slice::from_ref(value)))
    }

    #[inline]
    pub(super) fn extent(self) -> Option<Extent<'a>> {
        match self {
            Self::Each(extent) | Self::EachMut(extent) | Self::Slice(extent) | Self::View(extent, _) => {
                Some(extent)
            }
            Self::Item | Self::Size(_) | Self::Value(_) => None,
        }
    }
}

/// A call of a kernel's launcher.
pub struct Launch<'a> {
    pub kernel: &'static str,
    /// The name of each parameter.
    pub labels: &'static [&'static str],
    pub arguments: &'a [Argument<'a>],
}

impl Launch<'_> {
    /// Checks the arguments, and queues the kernel if they are on a GPU. If they are on the CPU,
    /// gives the shape for the caller to run. A launch with no shape has one axis.
    ///
    /// # Safety
    ///
    /// Each argument has the role and the type of its parameter in the definition, and those that
    /// the kernel writes are borrowed exclusively.
    #[inline]
    pub unsafe fn start<const N: usize>(
        &self,
        shape: Option<[usize; N]>,
        definition: fn() -> Definition,
    ) -> Result<Option<[usize; N]>> {
        let (first, count) = self.validate(shape.as_ref().map(|shape| &shape[..]))?;
        let shape = shape.unwrap_or([count; N]);
        if count == 0 {
            Ok(None)
        } else if first.host_address().is_some() {
            Ok(Some(shape))
        } else {
            // SAFETY: the caller's promise, and lengths and devices have been checked.
            unsafe { self.submit(first.device(), &shape, count, definition) }.map(|()| None)
        }
    }

    pub(super) fn operation(&self) -> String {
        format!("launch `{}`", self.kernel)
    }

    /// Gives the first buffer, and the number of items.
    fn validate(&self, shape: Option<&[usize]>) -> Result<(Extent<'_>, usize)> {
        let (mut first, mut count) = (None, shape.map(|shape| self.count(shape)).transpose()?);
        for (label, argument) in self.labels.iter().zip(self.arguments) {
            let Some(extent) = argument.extent() else { continue };
            let device = first.get_or_insert(extent).device();
            if extent.device() != device {
                let (found, expected) = (extent.device().to_string(), device.to_string());
                return Err(Error::DeviceMismatch {
                    operation: self.operation(),
                    what: format!("`{label}`"),
                    found,
                    expected,
                });
            }
            if matches!(argument, Argument::Each(_) | Argument::EachMut(_)) {
                let (found, expected) = (extent.len(), *count.get_or_insert(extent.len()));
                if found != expected {
                    return Err(Error::LengthMismatch {
                        operation: self.operation(),
                        what: format!("`{label}`"),
                        found,
                        expected,
                    });
                }
            }
        }
        first.zip(count).ok_or_else(|| {
            Error::invalid(self.operation(), "no argument gives its device and its number of items")
        })
    }

    fn count(&self, shape: &[usize]) -> Result<usize> {
        let value = shape.iter().fold(1u128, |count, &extent| count.saturating_mul(extent as u128));
        let limit = isize::MAX as u128;
        if value > limit {
            return Err(Error::TooLarge {
                operation: self.operation(),
                what: "the number of items",
                value,
                limit,
            });
        }
        Ok(value as usize)
    }
}
