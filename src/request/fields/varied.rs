//! Fields whose values change from one query of a batch to the next.

use std::cell::Cell;

use super::field::{Field, Kind};
use super::gathered::Fields;
use crate::request::given::{Given, Value};
use crate::request::refusal::Refusal;

/// A set of fields has a bit for each, by its place among those given.
#[derive(Default)]
pub struct Variation {
    /// The number of the present query.
    query: usize,
    /// The last fields are the varied ones. For each, this has the query that last changed it.
    changed_at: Vec<usize>,
    read: Cell<u64>,
}

/// The varied fields that some work has read, and the query in which it did.
#[derive(Clone, Copy)]
pub struct Reads {
    fields: u64,
    query: usize,
}

impl Variation {
    #[inline]
    pub fn note_read(&self, place: usize) {
        self.read.update(|read| read | 1 << place);
    }
}

impl<'a> Fields<'a> {
    /// A copy without the `dropped` fields.
    pub fn without(&'a self, dropped: &[Field]) -> Self {
        let mut fields = Self::new(self.form);
        for (field, given) in self.given.iter().filter(|(field, _)| dropped.iter().all(|other| other.key != field.key))
        {
            let value =
                Value { text: given.text().into(), with_pluses: given.with_pluses().map(Into::into), ..given.value };
            fields.given.push((field, Given { line: given.line, ..Given::new(given.name, value) }));
        }
        fields
    }

    /// Adds a field whose value each query will give. It wins over a line of an L-system.
    pub fn vary(&mut self, field: &'a Field, name: &'static str) -> Result<(), Refusal> {
        self.given.retain(|(known, given)| known.key != field.key || given.line.is_none());
        if let Some(place) = self.given.iter().position(|(known, _)| known.key == field.key) {
            let how = if place < self.fixed() { "both in vary and as a field of its own" } else { "twice in vary" };
            return Err(Refusal::invalid(name, format!("{name} is given {how}, but may be given only once")));
        }
        self.given.push((field, Given::new(name, Value::of_text(""))));
        self.variation.changed_at.push(0);
        Ok(())
    }

    fn fixed(&self) -> usize {
        self.given.len() - self.variation.changed_at.len()
    }

    /// Takes the next query's values, in the order in which their fields were added.
    #[inline]
    pub fn next_query(&mut self, values: &mut Vec<Value<'a>>) -> Result<(), Refusal> {
        let fixed = self.fixed();
        let (fixed, varied) = self.given.split_at_mut(fixed);
        let Variation { query, changed_at, read } = &mut self.variation;
        *query += 1;
        read.set(0);
        // Whether a fixed field's `+` is in doubt has been settled with the first query.
        fixed.iter_mut().filter(|_| *query == 2).for_each(|(_, given)| given.value.with_pluses = None);
        for (((_, given), changed_at), value) in varied.iter_mut().zip(changed_at).zip(values.drain(..)) {
            if value.text.is_empty() || value.is_json && value.text == "null" {
                return Err(given.invalid("is empty or null, but each query needs a value for it"));
            }
            if value != given.value {
                (*given, *changed_at) = (Given::new(given.name, value), *query);
            }
        }
        Ok(())
    }

    /// Does `work`, and says which of the varied fields it has read.
    #[inline]
    pub fn noting_reads<T>(&self, work: impl FnOnce() -> T) -> (T, Reads) {
        let earlier = self.variation.read.take();
        let outcome = work();
        let read = self.variation.read.get();
        self.variation.read.set(earlier | read);
        (outcome, Reads { fields: read >> self.fixed(), query: self.variation.query })
    }

    /// Whether those fields still have the values that were read. If so, they count as read again.
    #[inline]
    pub fn still_hold(&self, Reads { fields, query }: Reads) -> bool {
        let is_unchanged = |(bit, &changed_at): (usize, &usize)| fields >> bit & 1 == 0 || changed_at <= query;
        let holds = fields == 0 || self.variation.changed_at.iter().enumerate().all(is_unchanged);
        self.variation.read.update(|read| read | if holds { fields << self.fixed() } else { 0 });
        holds
    }

    /// Each field that the present query has read, with its kind.
    #[inline]
    pub fn each_read(&self) -> impl Iterator<Item = (Kind, &Given<'a>)> {
        let read = self.variation.read.get();
        self.each().enumerate().filter(move |(place, _)| read >> place & 1 == 1).map(|(_, each)| each)
    }
}
