//! Asks one question many times, with some of its fields varied.
//!
//! Each query goes the same way as a request of its own. What makes that quick is in [`super::kept`].

mod values;

use self::values::{Query, Separators};
use super::kept::Kept;
use super::run::{Asking, Until};
use super::{Answer, Input, Route, Stop, TooLarge, cost};
use crate::core::{self, Budget, Steps};
use crate::encode::Format;
use crate::request::{Field, Fields, Given, Kind, Refusal, Value, quote};

/// What a batch's path begins with.
pub const PREFIX: &str = "/batch";
pub const FORMATS: [Format; 2] = [Format::Json, Format::Text];

pub const VARY: Field = Field::required(
    "vary",
    Kind::Names,
    "The fields that differ from query to query, such as `depth,col`. Each is `pattern`, `start` or a field that holds a \
     number.",
);
pub const VALUES: Field = Field::required(
    "values",
    Kind::Queries,
    "A query on each line, with spaces, tabs or commas between its values, in the order of `vary`; or a JSON list of \
     lists.",
);

/// After this many queries, the cost of the rest is estimated. The pool can then move a long batch to a heavier queue
/// without first using up a trial.
const SAMPLE: usize = 16;

/// Answers every query, or gives the first failure.
pub(super) fn answer<'a>(
    route: &Route,
    sent: &'a Fields<'a>,
    input: Input<'_>,
    budget: &mut Budget,
) -> Result<Answer, Stop> {
    let format = route.read_format(sent)?;
    let values = sent.require(&VALUES)?;
    let mut fields = sent.without(&[VARY, VALUES]);
    let names = vary(&mut fields, sent.require(&VARY)?, route).map_err(|refusal| Stop::from(refusal).in_query(1))?;
    check_length(&fields, input)?;
    let separators = Separators { semicolon: !names.iter().any(|name| is_grid(name)) };

    let price = cost::batch(input.length(), sent, &fields);
    budget.spend(price.steps).and_then(|()| budget.hold(price.bytes)).map_err(|error| {
        Stop::from(error).explained(budget, |_| TooLarge::new(sent.longest(), "it is too long to read"))
    })?;
    let count = count_queries(values, values::queries(values.text(), &names, separators), input)?;
    budget.foresee(count * cost::QUERY)?;

    let mut typed =
        values.with_pluses().filter(|_| !separators.semicolon).map(|text| values::queries(text, &names, separators));
    let mut batch = Batch::new(route, input, format, budget);
    let mut row = Vec::new();
    for (number, query) in (1..).zip(values::queries(values.text(), &names, separators)) {
        let typed = typed.as_mut().and_then(Iterator::next);
        let outcome = split(query, typed, values, &names, separators, &mut row).map_err(Stop::from).and_then(|()| {
            fields.next_query(&mut row)?;
            batch.ask(&fields, number, budget)
        });
        outcome.map_err(|stop| blame(stop, number, budget).in_query(number))?;
        if number == SAMPLE {
            let steps = budget.steps_spent() - batch.steps_after_first;
            budget.foresee(steps / SAMPLE * (count - SAMPLE))?;
        }
    }
    Ok(batch.finish())
}

fn is_grid(name: &str) -> bool {
    matches!(name, "pattern" | "start")
}

/// Makes room in `fields` for each of the names in `vary`, and returns those.
fn vary(fields: &mut Fields<'_>, vary: &Given<'_>, route: &Route) -> Result<Vec<&'static str>, Refusal> {
    let may_vary = |field: &Field| is_grid(field.name) || field.kind.is_number();
    let add = |sent: &str| {
        let Some((field, name)) = fields.declared(sent).filter(|(field, _)| may_vary(field)) else {
            let names: Vec<_> =
                route.form.fields.iter().filter(|field| may_vary(field)).map(|field| field.name).collect();
            return Err(vary.invalid(&format!("has {}, but only these can vary: {}", quote(sent), names.join(", "))));
        };
        fields.vary(field, name).map(|()| name)
    };
    let names = values::names(vary).map(add).collect::<Result<Vec<_>, _>>()?;
    if names.is_empty() { Err(vary.invalid("names no field, but needs one such as col")) } else { Ok(names) }
}

/// A batch's body may pass `--max-body-bytes`, but its fields other than `values` may not.
fn check_length(fixed: &Fields<'_>, input: Input<'_>) -> Result<(), Refusal> {
    let limit = input.limits.max_body_bytes;
    match fixed.length() {
        length if length > limit + input.query.len() => Err(Refusal::exceeded(
            fixed.longest(),
            format!("the fields other than values have {length} bytes, but the limit is {limit} (--max-body-bytes)"),
        )),
        _ => Ok(()),
    }
}

fn count_queries<'a>(
    values: &Given<'_>,
    queries: impl Iterator<Item = Query<'a>>,
    input: Input<'_>,
) -> Result<usize, Refusal> {
    let limit = input.limits.max_batch_queries;
    match queries.take(limit + 1).count() {
        0 => Err(values.invalid("has no query, but needs at least one")),
        count if count > limit => Err(values.exceeded(&format!("has more than {limit} queries (--max-batch-queries)"))),
        count => Ok(count),
    }
}

/// Fills `row` with a value for each of the `names`. `typed` is the query with a plus for each bare `+`.
#[inline]
fn split<'a>(
    query: Query<'a>,
    typed: Option<Query<'a>>,
    values: &Given<'_>,
    names: &[&str],
    separators: Separators,
    row: &mut Vec<Value<'a>>,
) -> Result<(), Refusal> {
    let refuse = |rest: String| {
        let refusal = values.invalid(&rest);
        if values.with_pluses().is_some() { refusal.noting(super::plus::REMINDER) } else { refusal }
    };
    query.split(names.len(), separators, row).map_err(refuse)?;
    match names.get(row.len()) {
        Some(missing) => return Err(refuse(format!("has {}, which has no value for {missing}", quote(query.text())))),
        None if row.len() > names.len() => {
            return Err(refuse(format!(
                "has {}, which has more values than {}",
                quote(query.text()),
                names.join(", ")
            )));
        }
        None => {}
    }
    let mut others = Vec::new();
    if typed.is_some_and(|typed| typed.split(names.len(), separators, &mut others).is_ok()) && others.len() == row.len()
    {
        for (value, other) in row.iter_mut().zip(others).filter(|(value, other)| value.text != other.text) {
            value.with_pluses = Some(other.text);
        }
    }
    Ok(())
}

/// Where the budget ends after the first query, that is the fault of the batch and not of the query.
fn blame(stop: Stop, number: usize, budget: &Budget) -> Stop {
    match stop.spent_cause() {
        Some(cause) if number > 1 => Stop::Spent(core::Error::from(cause)).explained(budget, |_| {
            let fitting = number - 1;
            TooLarge::new(VALUES.name, format!("the first {fitting} queries fit, so send the rest in further batches"))
        }),
        _ => stop.explained(budget, |_| TooLarge::new(VALUES.name, "not even the first query fits")),
    }
}

/// The answers so far, and what their queries have left for the next.
struct Batch<'a> {
    route: &'a Route,
    input: Input<'a>,
    format: Format,
    answers: Vec<u8>,
    kept: Kept,
    /// What is kept is dropped when it has grown to this many bytes.
    most_kept_bytes: Option<usize>,
    steps_after_first: Steps,
}

impl<'a> Batch<'a> {
    fn new(route: &'a Route, input: Input<'a>, format: Format, budget: &mut Budget) -> Self {
        budget.stop_lending();
        Self {
            route,
            input,
            format,
            answers: Vec::new(),
            kept: Kept::default(),
            most_kept_bytes: None,
            steps_after_first: Steps::ZERO,
        }
    }

    #[inline]
    fn ask(&mut self, fields: &Fields<'_>, number: usize, budget: &mut Budget) -> Result<(), Stop> {
        let asking = Asking { input: self.input, until: Until::Answered, kept: &self.kept, format: self.format };
        let answer = budget.with_scratch(|budget| {
            let answer = self.route.ask(fields, asking, budget);
            budget.spend(cost::QUERY + cost::reads(fields))?;
            answer?.ok_or(Stop::Internal)
        })?;
        self.add(answer, number, budget)?;

        if number == 1 {
            self.steps_after_first = budget.steps_spent();
        }
        let most = *self.most_kept_bytes.get_or_insert(2 * budget.kept_bytes() + budget.max_bytes() / 8);
        if budget.kept_bytes() > most.min(budget.kept_bytes() / 2 + budget.bytes_left()) {
            (self.kept, self.most_kept_bytes) = (Kept::default(), None);
            budget.give_back_kept();
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, answer: Answer, number: usize, budget: &mut Budget) -> Result<(), Stop> {
        if self.format == Format::Json {
            self.write(if number == 1 { br#"{"answers":["# } else { b"," }, budget)?;
        }
        let before = self.answers.len();
        let held = answer.content.held_bytes();
        budget.reuse(held)?;
        answer.content.each_chunk(|chunk| Ok::<_, Stop>(self.write(&chunk, budget)?))?;
        budget.give_back(held);
        if self.answers.len() == before {
            self.write(b"\n", budget)?;
        }
        Ok(())
    }

    #[inline]
    fn write(&mut self, bytes: &[u8], budget: &mut Budget) -> Result<(), core::Error> {
        budget.spend(cost::ANSWER_BYTE * bytes.len())?;
        // Two more bytes are reserved for the `]}` that `finish` adds.
        budget.reserve(&mut self.answers, bytes.len() + 2)?;
        self.answers.extend_from_slice(bytes);
        Ok(())
    }

    fn finish(mut self) -> Answer {
        if self.format == Format::Json {
            self.answers.extend_from_slice(b"]}");
        }
        Answer::whole(self.format, self.answers)
    }
}
