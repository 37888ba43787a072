//! The fields that a request gave, by name.

use super::field::{Field, Form, Kind};
use super::varied::Variation;
use crate::request::given::{Given, Value};
use crate::request::notation::lsystem::{self, Label};
use crate::request::quote::{quote, shorten};
use crate::request::refusal::Refusal;

/// Holds each field at most once, and remembers the first slip so that none goes unnoticed.
pub struct Fields<'a> {
    pub(super) form: &'a Form,
    pub(super) given: Vec<(&'a Field, Given<'a>)>,
    pub(super) variation: Variation,
    unknown: Option<Refusal>,
    slip: Option<Refusal>,
    judge_input: bool,
}

impl<'a> Fields<'a> {
    pub(super) fn new(form: &'a Form) -> Self {
        Self {
            form,
            given: Vec::with_capacity(8),
            variation: Variation::default(),
            unknown: None,
            slip: None,
            judge_input: false,
        }
    }

    /// The field that a name in a request stands for, and that name in its own letter case.
    pub fn declared(&self, sent: &str) -> Option<(&'a Field, &'static str)> {
        let fields = &self.form.fields;
        // Nearly every name is sent as it is declared, and most differ from the rest in their first byte.
        let exact = fields.iter().find(|field| field.name.bytes().eq(sent.bytes())).map(|field| (field, field.name));
        exact.or_else(|| fields.iter().find_map(|field| Some((field, field.spelling(sent)?))))
    }

    pub(super) fn add(&mut self, sent: &str, value: Value<'a>) {
        if self.unknown.is_some() {
            return;
        }
        let Form { title, fields, .. } = self.form;
        let Some((field, name)) = self.declared(sent) else {
            let names: Vec<_> = fields.iter().map(|field| field.name).collect();
            let detail = format!("{} is not a field of {title}, which takes {}", quote(sent), names.join(", "));
            self.unknown = Some(Refusal::invalid(&shorten(sent), detail));
            return;
        };
        if self.slip.is_some() {
            return;
        }
        let cure = if field.required { "give it a value" } else { "give it a value or leave it out" };
        let detail = match self.get(field) {
            Some(earlier) if earlier.name == name => format!("{name} is given twice, but may be given only once"),
            Some(earlier) => format!("{name} and {} are the same field; give only one", earlier.name),
            None if value.text.is_empty() => format!("{name} is empty; {cure}"),
            None if value.is_json && value.text == "null" => format!("{name} is null; {cure}"),
            None => return self.given.push((field, Given::new(name, value))),
        };
        self.slip = Some(Refusal::invalid(name, detail));
    }

    /// Gives a field another value than it was sent with, if it was sent at all.
    pub fn replace(&mut self, name: &str, value: String) {
        self.given.retain(|(_, given)| given.name != name);
        self.add(name, Value::of_text(value));
    }

    pub(super) fn mark_judge_input(&mut self) {
        self.judge_input = true;
    }

    /// Reports an unknown name before anything else, since it often explains the rest.
    pub(super) fn checked(mut self) -> Result<Self, Refusal> {
        self.unknown.take().or(self.slip.take()).map_or_else(|| self.with_labelled_lines(), Err)
    }

    /// Adds the fields that the labelled lines of an L-system give, if the request takes them and has not sent them.
    fn with_labelled_lines(mut self) -> Result<Self, Refusal> {
        let Some((_, system)) = self.each().find(|(kind, _)| matches!(kind, Kind::LSystem)) else { return Ok(self) };
        let labels = lsystem::parse(system.text()).map_err(|fault| system.blame(&fault))?.labels;
        let given = |Label { name, value, line }: Label<'_>| {
            let (field, name) = self.declared(name).filter(|(field, _)| self.get(field).is_none())?;
            let value = Value::of_text(value.into_owned());
            Some((field, Given { line: Some((system.name, line)), ..Given::new(name, value) }))
        };
        let more: Vec<_> = labels.into_iter().filter_map(given).collect();
        self.given.extend(more);
        Ok(self)
    }

    /// The same request, but with each bare `+` in the named fields read as a plus and not as a space.
    pub fn with_pluses(&self, names: &[&str]) -> Result<Self, Refusal> {
        let mut fields = Self { judge_input: self.judge_input, ..Self::new(self.form) };
        for (_, Given { name, value, .. }) in self.each().filter(|(_, given)| given.line.is_none()) {
            let with_pluses = value.with_pluses.clone().filter(|_| names.contains(name));
            fields.add(name, with_pluses.map_or_else(|| value.clone(), Value::of_text));
        }
        fields.checked()
    }

    /// The name of the field that took the most text.
    pub fn longest(&self) -> &'static str {
        let longest = self.given.iter().map(|(_, given)| given).max_by_key(|given| given.value.text.len());
        longest.map_or(self.form.fields[0].name, |given| given.name)
    }

    /// Each field that was given, with its kind.
    pub fn each(&self) -> impl Iterator<Item = (Kind, &Given<'a>)> {
        self.given.iter().map(|(field, given)| (field.kind, given))
    }

    pub fn is_judge_input(&self) -> bool {
        self.judge_input
    }

    /// The field's value, which counts as read from now on.
    #[inline]
    pub fn get(&self, field: &Field) -> Option<&Given<'a>> {
        let place = self.given.iter().position(|(known, _)| known.key == field.key)?;
        self.variation.note_read(place);
        Some(&self.given[place].1)
    }

    /// The name that a field was sent under, if it was sent.
    #[inline]
    pub fn sent_as(&self, field: &Field) -> Option<&'static str> {
        self.given.iter().find(|(known, _)| known.key == field.key).map(|(_, given)| given.name)
    }

    /// The bytes in all the values.
    pub fn length(&self) -> usize {
        self.each().map(|(_, given)| given.text().len()).sum()
    }

    pub fn require(&self, field: &Field) -> Result<&Given<'a>, Refusal> {
        self.get(field).ok_or_else(|| {
            let alias = field.alias.map(|alias| format!(" (or {alias})")).unwrap_or_default();
            Refusal::invalid(field.name, format!("{}{alias} is missing. {}", field.name, field.doc))
        })
    }

    /// A size that has a default, under a limit that `setting` sets.
    pub fn size(&self, field: &Field, limit: usize, setting: &str) -> Result<usize, Refusal> {
        self.get(field).map_or_else(|| Ok(field.default_size()), |given| given.at_most(limit, setting))
    }
}
