//! The table of routes: each source, asked each question.

use std::sync::LazyLock;

use super::axes::SIDES;
use super::source::SYMBOLS;
use super::{
    Asked, Axes, Error, Example, QUESTIONS, Question, SOURCES, Scope, Source, Subject, Task, cost, subject, window,
};
use crate::core::{Budget, LAYER};
use crate::encode::Format;
use crate::limits::Limits;
use crate::request::{self, Field, Fields, Form, Kind, Refusal};

const DEEPEST: &str = "The last depth to count. Left out, with `json`, it is the recurrence's `from`.";

/// One cell of the table.
pub struct Route {
    pub source: &'static Source,
    pub question: &'static Question,
    /// What it takes. The title is its path.
    pub form: Form,
    /// Its example as a judge would write it, if it solves a contest problem.
    pub judge_example: Option<&'static str>,
    /// The source's place in [`SOURCES`].
    place: usize,
    format: Field,
    format_names: &'static [&'static str],
}

/// Every route, the contest problems first.
pub fn routes() -> &'static [Route] {
    static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
        let row = |place| QUESTIONS.iter().map(move |question| Route::new(place, question));
        let mut routes: Vec<_> = (0..SOURCES.len()).flat_map(row).collect();
        routes.sort_by_key(|route| route.form.judge.is_none());
        routes
    });
    &ROUTES
}

/// Says how paths are made.
pub fn directions() -> String {
    let questions: Vec<_> = QUESTIONS.iter().map(|question| question.name).collect();
    format!(
        "a path is one of /{} and then one of /{}",
        SOURCES.map(|source| source.name).join(", /"),
        questions.join(", /")
    )
}

/// Gathers a request's fields, and charges for the reading that `read` does of them.
pub fn read_fields<T>(
    form: &Form,
    query: &str,
    body: &[u8],
    budget: &mut Budget,
    read: impl FnOnce(&Fields<'_>, &mut Budget) -> Result<T, Error>,
) -> Result<T, Error> {
    let length = query.len() + body.len();
    // Charge before parsing, so that a large body moves to a worker and does not block the connection's thread.
    budget.overhead(length).map_err(Error::of_overhead)?;
    let body = request::decode(body)?;
    let fields = &request::gather(form, query, &body)?;
    budget.with_at_least(cost::FLOOR, |budget| {
        let (steps, bytes) = cost::reading(length, fields);
        let charge = budget.spend(steps).and_then(|()| budget.hold(bytes));
        charge.map_err(|error| Error::over_budget(error, budget, fields.longest(), "it is too long to read"))?;
        let outcome = read(fields, budget);
        // The fractal and the pattern are kept, and take no more than twice their text.
        budget.give_back(bytes - 2 * length);
        outcome
    })
}

impl Route {
    fn new(place: usize, question: &'static Question) -> Self {
        let source = SOURCES[place];
        let contest = question.contest.as_ref().filter(|contest| contest.source.name == source.name);
        let names = &*question.formats.iter().map(|format| format.name()).collect::<Vec<_>>().leak();
        let format = Field::optional("format", Kind::Choice { names, has_default: true }, "How the answer is written.");
        let window = if question.scope == Scope::Window { source.axes.of(&window::FIELDS).as_flattened() } else { &[] };
        let mut fields = [source.fields, window, question.fields, &[format, SYMBOLS]].concat();
        match source.axes {
            Axes::Flat => fields.retain(|field| field.name != SIDES[LAYER]),
            Axes::Solid => fields.iter_mut().for_each(|field| *field = field.in_solid()),
        }
        if question.scope == Scope::EveryDepth {
            let kind = Kind::Size { least: 0, most: None, default: None };
            fields[0] = Field { kind, required: false, doc: DEEPEST, ..fields[0] };
        }
        let form = Form {
            title: format!("/{}/{}", source.name, question.name),
            fields,
            judge: contest.map(|contest| contest.judge),
        };
        let judge_example = contest.map(|contest| contest.example);
        Self { source, question, form, judge_example, place, format, format_names: names }
    }

    pub fn path(&self) -> &str {
        &self.form.title
    }

    pub fn example(&self) -> Example {
        Vec::from((self.question.examples)()).swap_remove(self.place)
    }

    /// Reads a request and makes every check.
    pub fn read(&self, query: &str, body: &[u8], limits: &Limits, budget: &mut Budget) -> Result<Task, Error> {
        read_fields(&self.form, query, body, budget, |fields, budget| self.check(fields, limits, budget))
    }

    fn check(&self, fields: &Fields<'_>, limits: &Limits, budget: &mut Budget) -> Result<Task, Error> {
        let (source, field) = (self.source, self.source.depth());
        let depth_name = fields.get(field).map_or(field.name, |depth| depth.name);
        let (subject, deepest) = if self.question.scope == Scope::Window {
            (Subject::read(source, fields, fields.require(field)?, limits, budget)?, None)
        } else {
            // A recurrence holds for ever, so it needs no depth, and a list of rules must repeat.
            let is_endless = self.read_format(fields)? == Format::Json;
            let given = if is_endless { fields.get(field) } else { Some(fields.require(field)?) };
            let deepest = given
                .map(|depth| subject::near(depth, limits)?.ok_or_else(|| subject::too_deep(depth, limits)))
                .transpose()?;
            (Subject::whole(source.read(fields, deepest.filter(|_| !is_endless))?, 0, depth_name, budget)?, deepest)
        };
        let asked = Asked { fields, limits, format: self.read_format(fields)?, axes: source.axes, deepest, depth_name };
        Ok((self.question.read)(&asked, subject)?)
    }

    /// A judge's own input is answered in the judge's own output, unless it asks otherwise.
    fn read_format(&self, fields: &Fields<'_>) -> Result<Format, Refusal> {
        match fields.get(&self.format) {
            Some(format) => Ok(self.question.formats[format.choice(self.format_names)?]),
            None => Ok(if fields.is_judge_input() { Format::Text } else { self.question.formats[0] }),
        }
    }
}
