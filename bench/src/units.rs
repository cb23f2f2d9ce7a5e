//! Quantities, and how they print.

use std::fmt;

#[derive(Clone, Copy)]
pub struct Bytes(pub usize);

impl Bytes {
    pub const fn mebi(count: usize) -> Self {
        Self(count << 20)
    }

    /// The size of `len` elements.
    pub const fn of<T>(len: usize) -> Self {
        Self(len * size_of::<T>())
    }

    /// How many whole elements fit.
    pub const fn elements<T>(self) -> usize {
        self.0 / size_of::<T>()
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 >> 20 {
            0 => write!(formatter, "{} KiB", self.0 >> 10),
            mebibytes => write!(formatter, "{mebibytes} MiB"),
        }
    }
}

/// A time that, unlike a `Duration`, keeps fractions of a nanosecond.
#[derive(Clone, Copy)]
pub struct Seconds(pub f64);

impl Seconds {
    /// The median of `samples`, which must not be empty.
    pub fn median(samples: &mut [Self]) -> Self {
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self((samples[(samples.len() - 1) / 2].0 + samples[samples.len() / 2].0) / 2.0)
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, unit) = match self.0 {
            ..1e-6 => (1e9, "ns"),
            1e-6..1e-3 => (1e6, "µs"),
            1e-3..1.0 => (1e3, "ms"),
            _ => (1.0, "s"),
        };
        formatter.pad(&format!("{} {unit}", three_digits(self.0 * scale)))
    }
}

/// A peer's cost over ours: above 1, we are ahead.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Ratio(pub f64);

impl fmt::Display for Ratio {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Near 1, a thousandth can decide a verdict.
        let number = match self.0 {
            ..1.0 => format!("{:.3}", self.0),
            _ => three_digits(self.0),
        };
        formatter.pad(&format!("{number}x"))
    }
}

/// How a row shows the time of one call.
#[derive(Clone, Copy)]
pub enum Unit {
    Time,
    /// As the rate at which the call moves these bytes.
    Bandwidth(Bytes),
}

impl Unit {
    pub fn show(self, call: Seconds) -> String {
        match self {
            Self::Time => call.to_string(),
            Self::Bandwidth(moved) => {
                format!("{} GB/s", three_digits(moved.0 as f64 / call.0 / 1e9))
            }
        }
    }
}

/// A number of elements, short enough for a row's name.
pub fn count(len: usize) -> String {
    let power = len.next_power_of_two();
    match power - len {
        _ if len < 10_000 => len.to_string(),
        0 => format!("2^{}", power.ilog2()),
        short => format!("2^{}-{short}", power.ilog2()),
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}
