//! `…/count`: how often a pattern occurs.

use super::{Answer, FORMAT, JSON, PATTERN, Question, Subject, TEXT, Task, read_format, read_pattern};
use crate::api::Problem;
use crate::api::input::Bag;
use crate::core;
use crate::limits::Limits;

pub const QUESTION: Question = Question {
    name: "count",
    summary: "Count a pattern in",
    doc: "Counts the placements of `pattern` that lie wholly inside the window, overlaps included. A pattern larger \
          than the window occurs 0 times.",
    fields: &[&PATTERN, &FORMAT],
    read,
};

fn read(bag: &Bag<'_>, Subject { fractal, window }: Subject, limits: &Limits) -> Result<Task, Problem> {
    let pattern = read_pattern(bag, &fractal, limits)?;
    let format = read_format(bag, &FORMAT)?;
    Ok(Box::new(move |budget| {
        let count = core::count(&fractal, &window, &pattern, budget)?;
        Ok(match format {
            "text" => Answer::whole(TEXT, format!("{count}\n")),
            _ => Answer::whole(JSON, format!(r#"{{"count":"{count}"}}"#)),
        })
    }))
}
