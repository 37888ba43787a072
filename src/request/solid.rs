//! Reads a solid grid or mask: a list of layers, each in any spelling of a flat one.

use super::mask::Inks;
use super::value::{Given, Value};
use super::{Mask, Refusal, json, list};
use crate::core::{Flaw, Grid};

impl Given<'_> {
    /// A solid grid that should hold only `symbols`.
    pub fn solid(&self, symbols: &[u8]) -> Result<Grid, Refusal> {
        self.stack(symbols, |layer| layer.grid(symbols))
    }

    /// A solid mask, whose layers share one blank and one solid.
    pub fn solid_mask(&self) -> Result<Mask, Refusal> {
        let mut inks = Inks::default();
        let grid = self.stack(b"", |layer| {
            // Most layers need no more than the inks that are known.
            let plain = inks
                .known()
                .and_then(|symbols| layer.plain_grid(&symbols))
                .filter(|grid| !grid.cells().contains(&b'x'));
            plain.map_or_else(|| inks.note(self, layer.mask()?), Ok)
        })?;
        let [blank, solid] = inks.finish(self)?;
        Ok(Mask { grid, blank, solid })
    }

    /// Reads each layer, and puts it behind those before it. A refusal says which.
    fn stack(
        &self,
        symbols: &[u8],
        mut read: impl FnMut(&Given<'_>) -> Result<Grid, Refusal>,
    ) -> Result<Grid, Refusal> {
        let (mut solid, mut index) = (Grid::default(), 0);
        let mut add = |value| {
            let layer =
                read(&Given { name: self.name, value }).map_err(|why| why.noting(&format!("in layer {index}")))?;
            index += 1;
            self.check(solid.add_layer(&layer))
        };
        let source = self.source().trim_start_matches('\u{feff}');
        let is_list = matches!(self.value, Value::List(_)) || !symbols.contains(&b'[') || self.text().is_none();
        match list::items(source).filter(|_| is_list && (source.trim_start().starts_with('[') || self.text().is_none()))
        {
            Some(mut items) => {
                if !matches!(self.value, Value::List(_)) {
                    list::json_length(source).map_err(|error| self.invalid(&json::explain(source, &error)))?;
                }
                items.try_for_each(|item| add(self.layer(item)))?;
            }
            None if self.text().is_none() => add(Value::Json(source.into()))?,
            None => layers(source, symbols.contains(&b' ')).try_for_each(|layer| add(Value::Text(layer.into())))?,
        }
        self.check(if index == 0 { Err(Flaw::NoRows) } else { Ok(solid) })
    }

    /// The value of one item of a list of layers.
    fn layer<'s>(&self, item: &'s str) -> Value<'s> {
        match (&self.value, item.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''))) {
            (Value::List(_), Some(text)) => Value::Text(text.into()),
            (Value::List(_), None) if item.starts_with(['[', '{']) => Value::List(item.into()),
            _ => Value::of_json(item),
        }
    }
}

/// Cuts text at each `//`, and at each run of blank lines. Those around the whole are ignored.
fn layers(text: &str, is_space_a_cell: bool) -> impl Iterator<Item = &str> {
    let is_blank =
        move |line: &&str| line.chars().all(|next| next.is_ascii_whitespace() && !(is_space_a_cell && next == ' '));
    let (mut rest, line_end) = (text, if text.contains('\n') { '\n' } else { '\r' });
    let paragraphs = std::iter::from_fn(move || {
        let length = |text: &str, blank: bool| {
            text.split_inclusive(line_end).take_while(|line| is_blank(line) == blank).map(str::len).sum()
        };
        rest = &rest[length(rest, true)..];
        let paragraph;
        (paragraph, rest) = rest.split_at(length(rest, false));
        (!paragraph.is_empty()).then_some(paragraph)
    });
    let padded = move |layer| {
        if is_space_a_cell {
            layer
        } else {
            str::strip_prefix(layer, ' ').filter(|rest| !rest.contains(line_end)).unwrap_or(layer)
        }
    };
    paragraphs.flat_map(move |paragraph| {
        paragraph.split("//").enumerate().map(move |(at, layer)| if at > 0 { padded(layer) } else { layer })
    })
}
