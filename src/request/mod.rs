//! Turns a query and a body into typed fields. Knows no route and no question.
//!
//! A text is never guessed at. It is read in every notation, and must come out with one meaning.

// Each module imports only from those below it.
//
// fields    the query and the body, to named texts
// meaning   a text to a grid, a mask, a rule or a number, checked against the fractal
// choose    from several readings to one meaning, or to the refusal that shows them
// notation  the small parsers: plain text, tables, literals, L-systems and numbers
// given     one field's text
// fault     why a reading fails
// refusal   why a request is not answered
// quote     how a message repeats what was sent
mod choose;
mod fault;
mod fields;
mod given;
mod meaning;
mod notation;
mod quote;
mod refusal;

pub use self::fields::{Field, Fields, Form, Judge, Kind, Reads, decode, gather};
pub use self::given::{Given, Value};
pub use self::meaning::{Expected, MAX_LIST_ITEMS, MAX_WEIGHTS, Masks, Purpose, Rules};
pub use self::notation::literal::{Item, parse as literal, unquote};
pub use self::notation::pasted::Pasted;
pub use self::quote::{offer, quote, shorten};
pub use self::refusal::{Changes, Refusal};
