//! Takes a request to its answer: read, check, work and print. If it is too large, finds the advice for its refusal.

use super::advice::Shrink;
use super::axes::SIDES;
use super::declaration::Declaration;
use super::fields::subject::Subject;
use super::kept::Kept;
use super::{Answer, Axes, Error, Question, Route, Source, Stop, TooLarge, advice, batch, cost, plus};
use crate::core::{Budget, Shape, Steps};
use crate::encode::Format;
use crate::limits::Limits;
use crate::request::{self, Changes, Field, Fields, Form, Refusal};

/// A request as it was sent, and the limits that it is under.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub query: &'a str,
    /// More fields, whose values have no escapes.
    pub pairs: &'a [(&'a str, String)],
    pub body: &'a [u8],
    pub limits: &'a Limits,
}

impl Input<'_> {
    /// The bytes that were sent.
    pub(super) fn length(&self) -> usize {
        self.query.len() + self.pairs.iter().map(|(_, value)| value.len()).sum::<usize>() + self.body.len()
    }
}

/// A request, as far as it is the same for every question.
pub(super) struct Request<'a> {
    pub fields: &'a Fields<'a>,
    pub limits: &'a Limits,
    pub format: Format,
    pub source: &'static Source,
    pub axes: Axes,
    /// The name that the depth was sent under.
    pub depth_name: &'static str,
    /// What earlier queries of its batch have read.
    pub kept: &'a Kept,
}

/// How far a request is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    Checked,
    Answered,
}

/// All that a query needs beside its fields.
#[derive(Clone, Copy)]
pub(super) struct Asking<'a> {
    pub input: Input<'a>,
    pub format: Format,
    pub until: Until,
    pub kept: &'a Kept,
}

/// One question, with its type erased so that it can stand in a list.
pub(super) struct Runner {
    pub declaration: Declaration,
    pub has_window: bool,
    /// Whether its depth only says where to stop.
    pub is_every_depth: bool,
    ask: Ask,
}

type Ask = fn(&Route, &Fields<'_>, Asking<'_>, &mut Budget) -> Result<Option<Answer>, Stop>;

impl Runner {
    pub const fn of<Q: Question>() -> Self {
        let (has_window, is_every_depth) = (Q::Subject::HAS_WINDOW, Q::Subject::IS_EVERY_DEPTH);
        Self { declaration: Q::DECLARATION, has_window, is_every_depth, ask: ask::<Q> }
    }
}

impl Route {
    /// Reads a request and makes every check, but does none of the work.
    pub fn check(&self, input: Input<'_>, budget: &mut Budget) -> Result<(), Error> {
        self.run(input, &[], Until::Checked, budget).map(drop).map_err(|stop| self.refuse(stop, input, budget))
    }

    /// The answer is compressed if `gzip` allows and it is worth it.
    pub fn answer(&self, input: Input<'_>, gzip: bool, budget: &mut Budget) -> Result<Answer, Error> {
        let answer = self.run(input, &[], Until::Answered, budget);
        let packed = answer.and_then(|answer| answer.ok_or(Stop::Internal)?.compressed(gzip, budget));
        packed.map_err(|stop| self.refuse(stop, input, budget))
    }

    /// Runs the request, with some of its fields changed.
    fn run(
        &self,
        input: Input<'_>,
        changes: &[(&'static str, String)],
        until: Until,
        budget: &mut Budget,
    ) -> Result<Option<Answer>, Stop> {
        with_fields(&self.form, input, changes, budget, |fields, budget| {
            if self.is_batch {
                return batch::answer(self, fields, input, budget).map(Some);
            }
            let asking = Asking { input, format: self.read_format(fields)?, until, kept: &Kept::default() };
            self.ask(fields, asking, budget)
        })
    }

    /// Takes one query to its answer.
    #[inline]
    pub(super) fn ask(
        &self,
        fields: &Fields<'_>,
        asking: Asking<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Answer>, Stop> {
        (self.runner.ask)(self, fields, asking, budget)
    }

    fn refuse(&self, stop: Stop, input: Input<'_>, budget: &mut Budget) -> Error {
        let is_answered =
            |changes: &Changes, budget: &mut Budget| self.run(input, changes, Until::Answered, budget).is_ok();
        refusal(stop, |shrink| advice::search(shrink, budget, is_answered))
    }
}

/// Gathers a request's fields, and has `work` use them.
pub(super) fn with_fields<T>(
    form: &Form,
    input: Input<'_>,
    changes: &[(&'static str, String)],
    budget: &mut Budget,
    work: impl for<'f> FnOnce(&'f Fields<'f>, &mut Budget) -> Result<T, Stop>,
) -> Result<T, Stop> {
    // Charge before parsing, so that a large body moves to a worker and does not block the connection's thread.
    budget.overhead(Steps::of(input.length()))?;
    let body = request::decode(input.body)?;
    let mut fields = request::gather(form, input.query, input.pairs, &body)?;
    for (name, value) in changes {
        fields.replace(name, value.clone());
    }
    work(&fields, budget)
}

/// Charges for the reading that `read` does of the fields.
pub(super) fn charge_reading<T>(
    fields: &Fields<'_>,
    input: Input<'_>,
    budget: &mut Budget,
    read: impl FnOnce(&mut Budget) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let price = cost::reading(input.length(), fields);
    budget.with_at_least(cost::FLOOR, |budget| {
        budget.spend(price.steps).and_then(|()| budget.hold(price.bytes)).map_err(|error| {
            Stop::from(error).explained(budget, |_| TooLarge::new(fields.longest(), "it is too long to read"))
        })?;
        let outcome = read(budget);
        budget.give_back(price.bytes - price.kept_bytes);
        outcome
    })
}

fn ask<Q: Question>(
    route: &Route,
    fields: &Fields<'_>,
    asking: Asking<'_>,
    budget: &mut Budget,
) -> Result<Option<Answer>, Stop> {
    let Asking { input, format, until, kept } = asking;
    let source = route.source;
    let depth_name = fields.sent_as(source.depth()).unwrap_or(source.depth().name);
    let request = Request { fields, limits: input.limits, format, source, axes: source.axes, depth_name, kept };
    let read = |request: &Request<'_>, budget: &mut Budget| {
        let too_deep = |_| TooLarge::new(depth_name, "the grid is too deep to measure").hinting("try less depth");
        let question = Q::Subject::read(request, budget).and_then(|subject| Q::read(request, subject, budget));
        question.map_err(|stop| stop.explained(budget, too_deep))
    };
    // A batch charges for its own reading, since most of that is done only once.
    let charged = |request: &Request<'_>, budget: &mut Budget| {
        charge_reading(request.fields, input, budget, |budget| read(request, budget))
    };
    let as_sent = if route.is_batch { read(&request, budget) } else { charged(&request, budget) };
    let question = plus::check(as_sent, fields, budget, |fields, budget| {
        let request = Request { fields, kept: &Kept::default(), ..request };
        if route.is_batch {
            budget.spend(cost::reading(fields.length(), fields).steps)?;
            read(&request, budget)
        } else {
            charged(&request, budget)
        }
    })?;
    if until == Until::Checked {
        return Ok(None);
    }
    let answer = question.answer(&request, budget);
    answer.map(Some).map_err(|stop| stop.explained(budget, |stage| question.too_large(&request, stage)))
}

/// Puts a stop into words. `find_advice` looks for a smaller request that is answered.
fn refusal(stop: Stop, find_advice: impl FnOnce(&Shrink) -> Option<Changes>) -> Error {
    match stop {
        Stop::Refused(refusal) => Error::Refused(refusal),
        Stop::TooLarge(too_large) => {
            let TooLarge { field, cause, shrink, hint, .. } = *too_large;
            let advice = shrink.as_ref().and_then(find_advice).unwrap_or_default();
            let pairs: Vec<_> =
                advice.iter().map(|(name, value)| format!("{name}={}", request::shorten(value))).collect();
            let advised = (!pairs.is_empty()).then(|| format!("it is answered with {}", pairs.join(" and ")));
            let detail = [Some(cause), advised, hint].into_iter().flatten().collect::<Vec<_>>().join("; ");
            Error::Refused(Refusal::Exceeded { field: field.into(), detail, advice })
        }
        // Advice would have to run the whole batch again.
        Stop::InQuery(number, stop) => match refusal_without_advice(*stop) {
            Error::Refused(refusal) => Error::InQuery(number, refusal),
            other => other,
        },
        // Only work that the pool has stopped ends with nothing to blame, and the pool discards this error.
        Stop::Spent(_) | Stop::Internal => Error::Internal,
    }
}

pub(super) fn refusal_without_advice(stop: Stop) -> Error {
    refusal(stop, |_| None)
}

impl Request<'_> {
    /// The same request with the sides of this `shape` made shorter in proportion. The value is the longest of them.
    /// A side that was left out stays so.
    pub fn shrink_sides(&self, shape: Shape) -> Shrink {
        let is_given = |name| self.fields.each().any(|(_, given)| given.name == name);
        let sides: Vec<_> = SIDES.into_iter().zip(shape).filter(|&(name, side)| side > 1 && is_given(name)).collect();
        let longest = sides.iter().map(|&(_, side)| side).max().unwrap_or(1);
        Shrink::new(longest, move |value| {
            sides.iter().map(|&(name, side)| (name, (side * value / longest).max(1).to_string())).collect()
        })
    }

    /// Refuses a field that was sent with a format that does not use it.
    pub fn only_with(&self, field: &Field, formats: impl Iterator<Item = Format> + Clone) -> Result<(), Refusal> {
        match self.fields.get(field) {
            Some(given) if !formats.clone().any(|format| format == self.format) => {
                let names: Vec<_> = formats.map(Format::name).collect();
                Err(given.invalid(&format!("goes only with format {}, not {}", names.join(" or "), self.format.name())))
            }
            _ => Ok(()),
        }
    }
}
