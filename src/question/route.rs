//! The table of routes: each question, asked of each source that it has an example for.

use std::sync::LazyLock;

use super::axes::SIDES;
use super::declaration::{Declaration, Example};
use super::fields::source::SYMBOLS;
use super::fields::window;
use super::{Axes, QUESTIONS, Runner, SOURCES, Source, batch};
use crate::core::LAYER;
use crate::encode::Format;
use crate::limits::Limits;
use crate::request::{Field, Fields, Form, Kind, Refusal};

const DEEPEST: &str = "The last depth to count. Left out, with `json`, it is the recurrence's `from`.";

pub struct Route {
    pub source: &'static Source,
    pub question: &'static Declaration,
    /// What it takes. The title is its path.
    pub form: Form,
    pub example: Example,
    /// The example as a judge would write it, if the route solves a contest problem.
    pub judge_example: Option<&'static str>,
    /// Whether it asks its question many times.
    pub is_batch: bool,
    pub(super) runner: &'static Runner,
    format: Field,
    pub formats: &'static [Format],
    format_names: &'static [&'static str],
}

/// Every route: the contest problems first, and then by source.
pub fn routes() -> &'static [Route] {
    static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| all_routes(false));
    &ROUTES
}

/// The same, as batches.
pub fn batch_routes() -> &'static [Route] {
    static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| all_routes(true));
    &ROUTES
}

/// The route with this path.
pub fn route(path: &str) -> Option<&'static Route> {
    if path.starts_with(batch::PREFIX) { batch_routes() } else { routes() }.iter().find(|route| route.path() == path)
}

fn all_routes(is_batch: bool) -> Vec<Route> {
    let routes_of = |runner: &'static Runner| {
        (runner.declaration.examples)().into_iter().map(move |example| Route::new(runner, example, is_batch))
    };
    let mut routes: Vec<_> = QUESTIONS.iter().flat_map(routes_of).collect();
    let place = |route: &Route| SOURCES.iter().position(|source| source.name == route.source.name);
    routes.sort_by_key(|route| (route.form.judge.is_none(), place(route)));
    routes
}

/// A sentence for someone who asks for a path that does not exist.
pub fn how_paths_are_made() -> String {
    let sources = SOURCES.map(|source| source.name);
    let is_everywhere = |name| routes().iter().filter(|route| route.question.name == name).count() == sources.len();
    let questions: Vec<_> =
        QUESTIONS.iter().map(|runner| runner.declaration.name).filter(|&name| is_everywhere(name)).collect();
    let others: Vec<_> = routes().iter().filter(|route| !is_everywhere(route.question.name)).map(Route::path).collect();
    format!(
        "a path is one of /{} and then one of /{}, or it is {}; /batch may come before it",
        sources.join(", /"),
        questions.join(", /"),
        others.join(", ")
    )
}

impl Route {
    fn new(runner: &'static Runner, example: Example, is_batch: bool) -> Self {
        let question = &runner.declaration;
        let source = example.source;
        let formats = if is_batch { &batch::FORMATS } else { question.formats }.iter().copied();
        let formats =
            &*formats.filter(|&format| format != Format::Stl || source.axes == Axes::Solid).collect::<Vec<_>>().leak();
        let names = &*formats.iter().map(|format| format.name()).collect::<Vec<_>>().leak();
        let format = Field::optional("format", Kind::Choice { names, has_default: true }, "How the answer is written.");
        let window = if runner.has_window { source.axes.of(&window::FIELDS).as_flattened() } else { &[] };
        let mut fields = [source.fields, window, question.fields, &[format, SYMBOLS]].concat();
        fields.extend([batch::VARY, batch::VALUES].into_iter().filter(|_| is_batch));
        match source.axes {
            Axes::Flat => fields.retain(|field| field.name != SIDES[LAYER]),
            Axes::Solid => fields.iter_mut().for_each(|field| *field = field.in_solid()),
        }
        if runner.is_every_depth {
            let kind = Kind::Size { least: 0, most: None, default: None };
            // A source's first field is its depth.
            fields[0] = Field { kind, required: false, doc: DEEPEST, ..*source.depth() };
        }

        let contest = question.contest.as_ref().filter(|contest| contest.source.name == source.name && !is_batch);
        let title = format!("{}/{}/{}", if is_batch { batch::PREFIX } else { "" }, source.name, question.name);
        let form = Form { title, fields, judge: contest.map(|contest| contest.judge) };
        let judge_example = contest.map(|contest| contest.example);
        Self { source, question, form, example, judge_example, is_batch, runner, format, formats, format_names: names }
    }

    pub fn path(&self) -> &str {
        &self.form.title
    }

    /// The limit on its body, and the flag that sets it.
    pub fn most_body_bytes(&self, limits: &Limits) -> (usize, &'static str) {
        match limits.max_batch_bytes {
            _ if !self.is_batch => (limits.max_body_bytes, "--max-body-bytes"),
            bytes if bytes > limits.max_held_body_bytes => (limits.max_held_body_bytes, "--max-held-body-bytes"),
            bytes => (bytes, "--max-batch-bytes"),
        }
    }

    /// A judge's own input is answered in the judge's own output, unless it asks otherwise.
    pub(super) fn read_format(&self, fields: &Fields<'_>) -> Result<Format, Refusal> {
        match fields.get(&self.format) {
            Some(format) => Ok(self.formats[format.choice(self.format_names)?]),
            None => Ok(if fields.is_judge_input() { Format::Text } else { self.formats[0] }),
        }
    }
}
