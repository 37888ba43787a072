//! `…/find`: where a pattern first occurs.

use super::{Answer, FORMAT, JSON, PATTERN, Question, Subject, TEXT, Task, read_format, read_pattern};
use crate::api::Problem;
use crate::api::field::{Field, Kind};
use crate::api::input::Bag;
use crate::core::{self, Found};
use crate::limits::Limits;

pub const QUESTION: Question = Question {
    name: "find",
    summary: "Find a pattern in",
    doc: "Counts as `count` does, and lists the top-left corners of the first `limit` matches, in row-major order \
          and the grid's own coordinates.",
    fields: &[&PATTERN, &LIMIT, &FORMAT],
    read,
};

static LIMIT: Field =
    Field::optional("limit", Kind::Size { least: 0, most: None, default: Some(10) }, "The most matches to list.");

fn read(bag: &Bag<'_>, Subject { fractal, window }: Subject, limits: &Limits) -> Result<Task, Problem> {
    let pattern = read_pattern(bag, &fractal, limits)?;
    let limit = bag.size(&LIMIT, limits.max_find_limit, "--max-find-limit")?;
    let format = read_format(bag, &FORMAT)?;
    Ok(Box::new(move |budget| {
        let Found { count, matches } = core::find(&fractal, &window, &pattern, limit, budget)?;
        let corners = matches.into_iter();
        Ok(if format == "text" {
            Answer::whole(TEXT, corners.map(|(row, column)| format!("{row} {column}\n")).collect::<Vec<_>>().concat())
        } else {
            let matches = corners.map(|(row, column)| format!(r#"{{"row":"{row}","col":"{column}"}}"#));
            let matches = matches.collect::<Vec<_>>().join(",");
            Answer::whole(JSON, format!(r#"{{"count":"{count}","matches":[{matches}]}}"#))
        })
    }))
}
