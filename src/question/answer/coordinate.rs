//! A coordinate of a curve's point, as it is printed.

use std::fmt::{self, Display};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use super::{Decimal, Printer};
use crate::core::Rounded;

/// It has no exponent and no trailing zero.
pub struct Coordinate {
    is_negative: bool,
    whole: Decimal,
    billionths: u32,
}

impl Printer {
    #[inline]
    pub fn coordinate(&self, Rounded { is_negative, whole, billionths }: Rounded) -> Coordinate {
        Coordinate { is_negative, whole: self.decimal(whole), billionths }
    }
}

impl Display for Coordinate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_negative {
            out.write_str("-")?;
        }
        self.whole.fmt(out)?;
        if self.billionths == 0 {
            Ok(())
        } else {
            out.write_str(format!(".{:09}", self.billionths).trim_end_matches('0'))
        }
    }
}

impl Serialize for Coordinate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for Coordinate {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Coordinate".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$" })
    }
}
