//! Literals: nested lists, as any language prints them.
//!
//! ```text
//! item   = list | quoted | word
//! list   = [constructor] open items close     open and close are [], {} or ()
//! items  = [item {gap item}] gap
//! gap    = [","] [";"]                        with any spaces and line ends around them
//! quoted = '"' … '"' | "'" … "'"              with JSON's escapes
//! word   = any other characters
//! ```
//!
//! A [`List`] keeps only its text, and reads its items again when they are wanted. So a million items take no memory.

use std::borrow::Cow;

use crate::request::fault::Fault;
use crate::request::given::tidy;

/// How deep brackets may nest.
const MOST_DEPTH: usize = 32;
pub const OPENERS: [char; 3] = ['[', '{', '('];
pub const CLOSERS: [char; 3] = [']', '}', ')'];
pub const QUOTES: [char; 2] = ['"', '\''];
/// Names before a bracket that only say that a list or a map follows. Another, such as `cbind`, may change its meaning.
const CONSTRUCTORS: [&str; 9] = ["array", "matrix", "mat", "tensor", "list", "listOf", "vec!", "dict", "map"];

#[derive(Clone, Copy)]
pub enum Item<'a> {
    List(List<'a>),
    /// With its quotes.
    Quoted(&'a str),
    Word(&'a str),
}

#[derive(Clone, Copy)]
pub struct List<'a> {
    /// With its brackets.
    pub source: &'a str,
    inside: &'a str,
    /// A bit for each kind of gap between its items.
    gaps: u8,
    /// Whether every item is in quotes.
    pub are_strings: bool,
}

/// What stands between two items, named after the strongest thing in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    Space,
    LineEnd,
    Comma,
    CommaAndLineEnd,
    Semicolon,
}

impl<'a> Item<'a> {
    pub fn source(self) -> &'a str {
        let (Self::List(List { source, .. }) | Self::Quoted(source) | Self::Word(source)) = self;
        source
    }
}

impl<'a> List<'a> {
    /// Each item, with the gap after it.
    pub fn items(self) -> impl Iterator<Item = (Item<'a>, Gap)> + Clone {
        let mut rest = self.inside.trim_ascii_start();
        std::iter::from_fn(move || Some((item(&mut rest, 0).ok()?, gap(&mut rest))))
    }

    /// Whether such a gap stands between two of its items.
    pub fn has(self, gap: Gap) -> bool {
        self.gaps >> gap as u8 & 1 == 1
    }

    pub fn has_commas(self) -> bool {
        self.has(Gap::Comma) || self.has(Gap::CommaAndLineEnd)
    }

    pub fn has_several_items(self) -> bool {
        self.gaps != 0
    }
}

/// Reads a whole text, or gives `None` if it does not begin as a literal does.
///
/// Several lists with no brackets around them are one list, since that is how Sage and PARI/GP print a matrix.
pub fn parse(text: &str) -> Option<Result<Item<'_>, Fault>> {
    let mut rest = text.trim_ascii();
    if rest.starts_with(QUOTES) {
        let source = quoted(&mut rest).ok().filter(|_| rest.is_empty())?;
        return Some(Ok(Item::Quoted(source)));
    }
    opener(&mut { rest })?;
    let whole = match items(&mut rest, 0) {
        Ok(_) if !rest.is_empty() => Err("the end"),
        Ok((list, Some(first))) if !list.has_several_items() => Ok(first),
        Ok((list, _)) if !list.has(Gap::Space) => Ok(Item::List(list)),
        Ok(_) => return Some(Err(Fault::wrong("has several lists, but no brackets around them all"))),
        Err(expected) => Err(expected),
    };
    Some(whole.map_err(|expected| Fault::unexpected(rest, expected)))
}

/// The text inside quotes of either kind, if they are the whole `source`.
pub fn unquote(source: &str) -> Option<Cow<'_, str>> {
    let inside = QUOTES.into_iter().find_map(|quote| source.strip_prefix(quote)?.strip_suffix(quote))?;
    if !inside.contains('\\') {
        return (!inside.contains(&source[..1])).then_some(inside.into());
    }
    let json =
        if source.starts_with('"') { Cow::from(source) } else { format!("\"{}\"", inside.replace("\\'", "'")).into() };
    serde_json::from_str(&json).ok().map(|text| tidy(Cow::Owned(text)))
}

/// An error says what was expected. The input then stays at that place.
pub type Parsed<T> = Result<T, &'static str>;

/// `depth` is the number of brackets around it.
pub fn item<'a>(input: &mut &'a str, depth: usize) -> Parsed<Item<'a>> {
    if input.starts_with(QUOTES) {
        return quoted(input).map(Item::Quoted);
    }
    let start = *input;
    let name = word(input);
    if input.starts_with(OPENERS) && (name.is_empty() || is_constructor(name)) {
        *input = start;
        return list(input, depth).map(Item::List);
    }
    if name.is_empty() { Err("an item") } else { Ok(Item::Word(name)) }
}

fn list<'a>(input: &mut &'a str, depth: usize) -> Parsed<List<'a>> {
    if depth == MOST_DEPTH {
        return Err("a cell (brackets nest at most 32 deep)");
    }
    let start = *input;
    let open = opener(input).ok_or("a list")?;
    let (list, first) = items(input, depth + 1)?;
    closer(input, open)?;
    let source = &start[..start.len() - input.len()];
    // In `array([1, 0], dtype=uint8)` the parentheses are a call, and no list of their own.
    if let Some(Item::List(argument)) = first.filter(|_| open == '(' && !start.starts_with('(')) {
        let others = list.inside.trim_ascii_start()[argument.source.len()..].trim_start_matches([',', ' ', '\n']);
        if others.is_empty() || others.starts_with("dtype=") {
            return Ok(List { source, ..argument });
        }
    }
    Ok(List { source, ..list })
}

/// The items up to a closing bracket or the end, and the first of them.
fn items<'a>(input: &mut &'a str, depth: usize) -> Parsed<(List<'a>, Option<Item<'a>>)> {
    let start = *input;
    let mut first = None;
    let mut gaps = 0;
    let mut are_strings = true;
    let mut last_gap = None;
    *input = input.trim_ascii_start();
    while !input.is_empty() && !input.starts_with(CLOSERS) {
        gaps |= last_gap.map_or(0, |gap| 1 << gap as u8);
        are_strings &= input.starts_with(QUOTES);
        first.get_or_insert(item(input, depth)?);
        last_gap = Some(gap(input));
    }
    let inside = &start[..start.len() - input.len()];
    Ok((List { source: inside, inside, gaps, are_strings }, first))
}

fn gap(input: &mut &str) -> Gap {
    let mut gap = Gap::Nothing;
    let length = input.bytes().position(|byte| {
        gap = match byte {
            b' ' | b'\t' | b'\r' => gap.max(Gap::Space),
            b'\n' if gap == Gap::Comma => Gap::CommaAndLineEnd,
            b'\n' => gap.max(Gap::LineEnd),
            b',' if gap < Gap::Comma => Gap::Comma,
            b';' if gap < Gap::Semicolon => Gap::Semicolon,
            _ => return true,
        };
        false
    });
    *input = &input[length.unwrap_or(input.len())..];
    gap
}

/// An opening bracket, with any constructor before it.
pub fn opener(input: &mut &str) -> Option<char> {
    let mut rest = *input;
    let name = word(&mut rest);
    let open =
        rest.chars().next().filter(|open| OPENERS.contains(open) && (name.is_empty() || is_constructor(name)))?;
    *input = &rest[1..];
    Some(open)
}

/// The bracket that closes `open`.
pub fn closer(input: &mut &str, open: char) -> Parsed<()> {
    let (close, name) = match open {
        '[' => (']', "a closing ]"),
        '{' => ('}', "a closing }"),
        _ => (')', "a closing )"),
    };
    *input = input.strip_prefix(close).ok_or(name)?;
    Ok(())
}

/// The input must begin with a quote.
pub fn quoted<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let quote = input.as_bytes()[0];
    let mut is_escaped = false;
    let ends = |byte| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    let length = input.bytes().skip(1).position(ends).ok_or("a closing quote").inspect_err(|_| *input = "")?;
    let source;
    (source, *input) = input.split_at(length + 2);
    Ok(source)
}

/// It may be empty.
fn word<'a>(input: &mut &'a str) -> &'a str {
    let is_gap = |byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',' | b';');
    let ends_word = |byte| is_gap(byte) || matches!(byte, b'[' | b']' | b'{' | b'}' | b'(' | b')' | b'"' | b'\'');
    let word;
    (word, *input) = input.split_at(input.bytes().position(ends_word).unwrap_or(input.len()));
    word
}

/// A module's name may come first, as in `np.array`.
fn is_constructor(name: &str) -> bool {
    let last = name.rsplit_once('.').map_or(name, |(_, last)| last);
    CONSTRUCTORS.iter().any(|known| known.eq_ignore_ascii_case(last))
}
