//! Cuts text into rows and layers, as plain text and tables both do.

#[derive(Clone, Copy)]
pub enum Line<'a> {
    Row(&'a str),
    /// One or more empty lines.
    Gap,
    /// `//`
    Break,
}

/// A `/` or a line end goes between rows, and `//` or an empty line between layers.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut rest = Some(text.trim_matches('\n'));
    let mut due = None;
    std::iter::from_fn(move || {
        if due.is_some() {
            return due.take();
        }
        let text = rest?;
        let (row, after) =
            text.split_at(text.bytes().position(|byte| matches!(byte, b'/' | b'\n')).unwrap_or(text.len()));
        let next = after.trim_start_matches('\n');
        (due, rest) = match (next.strip_prefix("//"), after.len() - next.len()) {
            (Some(next), _) => (Some(Line::Break), Some(next.trim_start_matches('\n'))),
            (None, 0) => (None, after.strip_prefix('/')),
            (None, line_ends) => ((line_ends > 1).then_some(Line::Gap), Some(next)),
        };
        Some(Line::Row(row))
    })
}

/// The rows of all layers.
pub fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).filter_map(|line| if let Line::Row(row) = line { Some(row) } else { None })
}
