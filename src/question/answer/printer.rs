//! Prints an answer as JSON or text, and charges for it on the way. A question has nothing to add up beforehand.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::io::{self, Write};

use num_bigint::{BigInt, BigUint, Sign};
use serde::{Serialize, Serializer};

use super::Answer;
use crate::core::{self, Budget, Stage, Steps};
use crate::encode::Format;
use crate::question::Stop;

/// The steps for each piece that is written, such as a number or a comma, and for each of its bytes.
const PIECE_STEPS: Steps = Steps(8);
const BYTE_STEPS: Steps = Steps(3);

/// Makes an answer's numbers, and then prints the answer.
#[derive(Default)]
pub struct Printer {
    /// The steps for numbers that have been made but not yet charged. They are charged before the next piece is
    /// written.
    owed: Cell<Steps>,
}

impl Printer {
    pub fn decimal(&self, value: impl Into<BigUint>) -> Decimal {
        let value = value.into();
        // Finding a long number's digits takes quadratic time.
        let words = value.iter_u64_digits().len();
        self.owed.set(self.owed.get() + Steps::of(if words > 1 { 150 + 2 * words * words } else { 0 }));
        Decimal(value)
    }

    pub fn signed(&self, value: BigInt) -> SignedDecimal {
        let (sign, magnitude) = value.into_parts();
        SignedDecimal { is_negative: sign == Sign::Minus, magnitude: self.decimal(magnitude) }
    }

    pub fn json(&self, answer: &impl Serialize, budget: &mut Budget) -> Result<Answer, Stop> {
        self.print(Format::Json, budget, |out| Ok(serde_json::to_writer(out, answer)?))
    }

    pub fn text(
        &self,
        budget: &mut Budget,
        write: impl FnOnce(&mut Output<'_>) -> io::Result<()>,
    ) -> Result<Answer, Stop> {
        self.print(Format::Text, budget, write)
    }

    fn print(
        &self,
        format: Format,
        budget: &mut Budget,
        write: impl FnOnce(&mut Output<'_>) -> io::Result<()>,
    ) -> Result<Answer, Stop> {
        let mut out = Output { bytes: Vec::new(), owed: &self.owed, budget, spent: None };
        match write(&mut out) {
            Ok(()) => Ok(Answer::whole(format, out.bytes)),
            Err(_) => Err(out.spent.map(Stage::Printing.blame()).map_or(Stop::Internal, Stop::Spent)),
        }
    }
}

/// Collects an answer's bytes while the budget lasts.
pub struct Output<'a> {
    bytes: Vec<u8>,
    owed: &'a Cell<Steps>,
    budget: &'a mut Budget,
    /// Why a write failed, which an `io::Error` cannot carry through `serde_json`.
    spent: Option<core::Error>,
}

impl Write for Output<'_> {
    #[inline]
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        self.write_all(piece).map(|()| piece.len())
    }

    #[inline]
    fn write_all(&mut self, piece: &[u8]) -> io::Result<()> {
        let charge = self.budget.spend(self.owed.take() + PIECE_STEPS + BYTE_STEPS * piece.len());
        if let Err(error) = charge.and_then(|()| self.budget.reserve(&mut self.bytes, piece.len())) {
            self.spent = Some(error);
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        self.bytes.extend_from_slice(piece);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An integer that JSON carries as a string, so that no client rounds it. Only a [`Printer`] makes one.
pub struct Decimal(BigUint);

/// The same for one that may be negative.
pub struct SignedDecimal {
    is_negative: bool,
    magnitude: Decimal,
}

impl Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A big integer allocates as it prints.
        match u64::try_from(&self.0) {
            Ok(word) => word.fmt(out),
            Err(_) => self.0.fmt(out),
        }
    }
}

impl Display for SignedDecimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_negative {
            out.write_str("-")?;
        }
        self.magnitude.fmt(out)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for SignedDecimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A JSON number of 12 significant digits. A whole one has no point.
pub struct Rounded(pub f64);

impl Serialize for Rounded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rounded: f64 = format!("{:.11e}", self.0).parse().unwrap_or(self.0);
        match rounded.to_string().parse::<i32>() {
            Ok(whole) => serializer.serialize_i32(whole),
            Err(_) => serializer.serialize_f64(rounded),
        }
    }
}

/// A list whose items are made as they are written, so that they are never all in memory.
pub struct Lazy<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Serialises as what it displays.
pub struct AsString<T>(pub T);

impl<T: Display> Serialize for AsString<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
