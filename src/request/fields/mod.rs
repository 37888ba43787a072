//! The query and the body, to named texts.

mod field;
mod gather;
mod gathered;
mod json;
mod judge;
mod urlencoded;
mod varied;

pub use self::field::{Field, Form, Kind};
pub use self::gather::{decode, gather};
pub use self::gathered::Fields;
pub use self::judge::Judge;
pub use self::varied::Reads;
