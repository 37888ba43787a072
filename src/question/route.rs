//! The table of routes: each source, asked each question.

use std::sync::LazyLock;

use super::source::SYMBOLS;
use super::{Asked, Error, Example, QUESTIONS, Question, SOURCES, Source, Subject, Task, window};
use crate::core::{Budget, cost};
use crate::encode::Format;
use crate::limits::Limits;
use crate::request::{self, Field, Fields, Form, Kind, Refusal};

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

impl Route {
    fn new(place: usize, question: &'static Question) -> Self {
        let source = SOURCES[place];
        let contest = question.contest.as_ref().filter(|contest| contest.source.name == source.name);
        let names = &*question.formats.iter().map(|format| format.name()).collect::<Vec<_>>().leak();
        let format = Field::optional("format", Kind::Choice { names, has_default: true }, "How the answer is written.");
        let window = if question.windowed { &window::FIELDS[..] } else { &[] };
        let form = Form {
            title: format!("/{}/{}", source.name, question.name),
            fields: [source.fields, window, question.fields, &[format, SYMBOLS]].concat(),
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
        budget.overhead(cost::read_request(query.len() + body.len()))?;
        let body = request::decode(body)?;
        let fields = &request::gather(&self.form, query, &body)?;
        let depth = fields.require(self.source.depth())?;
        let fractal = self.source.read(fields, depth.at_most(limits.max_depth, "--max-depth")?)?;
        let window = window::read(fields, &fractal, budget)?;
        let asked = Asked { fields, limits, format: self.read_format(fields)?, depth_name: depth.name };
        Ok((self.question.read)(&asked, Subject { fractal, window })?)
    }

    /// A judge's own input is answered in the judge's own output, unless it asks otherwise.
    fn read_format(&self, fields: &Fields<'_>) -> Result<Format, Refusal> {
        match fields.get(&self.format) {
            Some(format) => Ok(self.question.formats[format.choice(self.format_names)?]),
            None => Ok(if fields.is_judge_input() { Format::Text } else { self.question.formats[0] }),
        }
    }
}
