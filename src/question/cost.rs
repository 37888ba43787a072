//! The price of reading a request and writing its answer, in the core's steps and bytes.

use super::Axes;
use crate::core::{Budget, Error};

/// The most steps that reading takes for each byte of a request. A solid may have a layer to read every few bytes.
pub const fn read_steps(axes: Axes) -> usize {
    if matches!(axes, Axes::Flat) { 40 } else { 160 }
}

/// The most bytes that it holds meanwhile.
pub const READ_BYTES: usize = 6;

/// The steps and bytes that reading a request, and preparing a region, may take under any settings. Their sizes have
/// limits of their own, so a small budget for the other questions does not refuse them.
pub const FLOOR: (u64, usize) = (300_000_000, 32 << 20);

/// The most that tracing or deflating takes, for an encoder's measure of its effort.
pub const fn encode(effort: usize) -> usize {
    20_000 + 5 * effort
}

/// An answer that is still to be written, and has been charged for.
#[derive(Default)]
pub struct Printing {
    /// A bound on its length.
    pub bytes: usize,
}

impl Printing {
    /// The most bytes that a number of this many bits takes, with its quotes and a comma.
    pub fn length(bits: u64) -> usize {
        usize::try_from(4 + bits * 31 / 100).unwrap_or(usize::MAX)
    }

    /// Charges for text that is made a character at a time.
    pub fn text(&mut self, bytes: usize, budget: &mut Budget) -> Result<(), Error> {
        self.bytes += bytes;
        budget.hold(bytes)?;
        budget.spend(3 * bytes)
    }

    /// Charges for a number of this many bits. Writing it takes quadratic time.
    pub fn number(&mut self, bits: u64, budget: &mut Budget) -> Result<(), Error> {
        self.bytes += Self::length(bits);
        budget.hold(Self::length(bits))?;
        let bits = usize::try_from(bits).unwrap_or(usize::MAX);
        budget.spend(if bits <= 64 { 30 } else { 150 + bits / 2 + 2 * (bits / 64).pow(2) })
    }
}
