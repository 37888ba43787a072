//! The table of routes: each of three sources, asked each of three questions.

use std::fmt;

use super::field::Field;
use super::input::Judge;
use super::question::{QUESTIONS, Question, WINDOW};
use super::source::{SOURCES, SYMBOLS, Source};

/// One cell of the table. It displays as its path.
#[derive(Clone, Copy)]
pub struct Route {
    pub source: &'static Source,
    pub question: &'static Question,
}

impl Route {
    /// Every route, the two contest problems first.
    pub fn all() -> impl Iterator<Item = Self> {
        let table =
            || SOURCES.iter().flat_map(|source| QUESTIONS.iter().map(move |question| Self { source, question }));
        let is_contest = |route: &Self| Judge::of(*route).is_some();
        table().filter(is_contest).chain(table().filter(move |route| !is_contest(route)))
    }

    /// The two parts of the path.
    pub fn names(self) -> (&'static str, &'static str) {
        (self.source.name, self.question.name)
    }

    /// Every field that the route takes.
    pub fn fields(self) -> impl Iterator<Item = &'static Field> {
        self.source.fields.iter().chain(&WINDOW).chain(self.question.fields).copied().chain([&SYMBOLS])
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "/{}/{}", self.source.name, self.question.name)
    }
}
