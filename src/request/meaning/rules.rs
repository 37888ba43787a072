//! Reads a rule, a list of rules or a whole L-system, and then its start.

use super::block::Setting;
use super::grid::Expected;
use super::kind::{self, Kind, may_be_list};
use super::map::Map;
use super::reading::Source;
use super::spacing::Spacing;
use super::{list, rule};
use crate::core::{Blocks, Flaw, Grid, is_symbol, is_word, may_be_constant};
use crate::request::choose::one_meaning;
use crate::request::fault::Fault;
use crate::request::given::Given;
use crate::request::notation::lsystem;
use crate::request::notation::sketch::Symbols;
use crate::request::refusal::Refusal;

/// What rules are read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Flat,
    Solid,
    /// A letter of a word then needs no block, even if the word is no L-system.
    Curve,
}

/// A rule for each step, with the blocks in the order typed.
pub struct Rules {
    pub list: Vec<Blocks>,
    /// Whether the first rule follows the last.
    pub repeats: bool,
    kind: Kind,
    purpose: Purpose,
}

/// A rule's text, and its entries in each notation.
type Parsed<'a> = (&'a str, Vec<Result<Map<'a>, Fault>>);

impl Given<'_> {
    /// The `start` may be what shows that it is an L-system.
    pub fn rule(&self, purpose: Purpose, start: Option<&Given<'_>>) -> Result<Rules, Refusal> {
        let text = self.text();
        self.read_rules(vec![(text, Map::readings(text))], true, purpose, holds_command(start)).map_err(|fault| {
            let advice = "send a system with labels such as axiom: as lsystem, in place of rule";
            self.blame(&if lsystem::has_label(text) { fault.noting(advice) } else { fault })
        })
    }

    /// How many items it has, if it is a list.
    pub fn list_length(&self) -> usize {
        list::items(self.text()).map_or(0, |items| items.len())
    }

    /// A list of rules. If it `repeats`, the first follows the last.
    pub fn rules(&self, purpose: Purpose, start: Option<&Given<'_>>, repeats: bool) -> Result<Rules, Refusal> {
        let items = list::items(self.text()).map_err(|fault| {
            if Map::readings(self.text()).iter().any(Result::is_ok) {
                self.refuse("which is one rule and not a list of them; send it as rule")
            } else {
                self.blame(&fault)
            }
        })?;
        let parsed = items.iter().map(|item| (&*item.text, Map::readings(&item.text))).collect();
        let rules = self.read_rules(parsed, repeats, purpose, holds_command(start));
        rules.map_err(|fault| self.blame(&fault))
    }

    /// The productions of a whole L-system. Its other lines have become fields of their own.
    pub fn l_system(&self, purpose: Purpose) -> Result<Rules, Refusal> {
        let map = lsystem::parse(self.text()).and_then(|system| Map::new(system.productions));
        self.read_rules(vec![(self.text(), vec![map])], true, purpose, false).map_err(|fault| self.blame(&fault))
    }

    /// One rule that follows all the others, and so may write any symbols.
    pub fn last_rule(&self, purpose: Purpose, follows_l_system: bool) -> Result<Blocks, Refusal> {
        let rules = self.read_rules(vec![(self.text(), Map::readings(self.text()))], false, purpose, follows_l_system);
        Ok(rules.map_err(|fault| self.blame(&fault))?.list.swap_remove(0))
    }

    /// Where the block of `key` is, for a message.
    pub fn place_of(&self, key: u8) -> String {
        let productions =
            lsystem::parse(self.text()).ok().filter(|_| self.name == "lsystem").map(|all| all.productions);
        let entry = productions.into_iter().flatten().find(|entry| entry.key.as_bytes() == [key]);
        entry.map_or_else(|| format!("in the block of {:?}", char::from(key)), |entry| entry.place())
    }

    fn read_rules(
        &self,
        parsed: Vec<Parsed<'_>>,
        repeats: bool,
        purpose: Purpose,
        has_other_commands: bool,
    ) -> Result<Rules, Fault> {
        // A parser that misses an arrow runs two entries together. So take the keys and the kind from the reading with
        // the most entries.
        let outlines = parsed.iter().map(|(_, maps)| maps.iter().flatten().max_by_key(|map| map.keys.len()));
        let kind = Kind::of(outlines.clone().flatten(), has_other_commands);
        let may_be_l_system = kind.is_l_system || purpose == Purpose::Curve;
        self.lost_space.set(may_be_l_system && outlines.clone().flatten().any(has_spaces_among_cells));
        let keys: Vec<_> = outlines.map(|map| map.map(|map| map.keys.clone())).collect();
        let constants = (0..=u8::MAX).filter(|&symbol| may_be_constant(symbol));
        let any_symbol = (b'!'..=b'~').filter(|&symbol| is_symbol(symbol) && symbol != b';');

        let list = list::each(parsed, |step, (text, maps)| {
            // If the next rule cannot be read, its own fault is the one to report.
            let next = keys[(step + 1) % keys.len()].as_ref().filter(|_| repeats || step + 1 < keys.len());
            let read = |map: Result<Map<'_>, Fault>| {
                let map = map?;
                let known = Symbols::new(next.filter(|_| keys.len() > 1).unwrap_or(&map.keys).iter().copied());
                let symbols = match next {
                    None => known.allowing(any_symbol.clone()),
                    Some(_) if may_be_l_system => known.allowing(constants.clone()),
                    Some(_) => known,
                };
                let is_solid = purpose == Purpose::Solid;
                let setting = Setting { kind, symbols, is_last: next.is_none(), is_solid };
                map.read(|entry| setting.check_long_names(entry))?;
                rule::read(text, map, &setting)
            };
            let rule = one_meaning(text, maps.into_iter().map(read));
            rule.map_err(|fault| fault.explain_cell(|cell, _| no_block(cell, step, keys.len())))
        })?;
        Ok(Rules { list, repeats, kind, purpose })
    }
}

impl Rules {
    pub fn is_l_system(&self) -> bool {
        self.kind.is_l_system
    }

    /// Whether a letter, a turn or a bracket with no block stays as it is.
    pub fn has_constants(&self) -> bool {
        (self.kind.is_l_system || self.purpose == Purpose::Curve) && self.list.iter().all(is_word)
    }

    pub fn read_start(&self, given: &Given<'_>) -> Result<Grid, Refusal> {
        let (entries, has_constants) = (self.list.iter().flatten(), self.has_constants());
        let written = entries.clone().filter(|_| has_constants).flat_map(|(_, block)| block.cells());
        let known = Symbols::new(entries.map(|(key, _)| *key).chain(written.copied()));
        let known: Vec<u8> = (b' '..=b'~').filter(|&symbol| known.has(symbol)).collect();
        let is_solid = self.purpose == Purpose::Solid;
        let expected = Expected { symbols: &known, is_solid, is_word: self.list.iter().all(is_word) };

        let text = given.text().trim_matches('\n');
        let symbols = Symbols::of_field(&known);
        let constants = (0..=u8::MAX).filter(|&symbol| has_constants && may_be_constant(symbol));
        let is_json_list = given.value.is_json && text.starts_with('[');
        let start = if !is_json_list && self.kind.takes_characters(text.trim_ascii(), &symbols) {
            given.lost_space.set(text.contains(' ') && !symbols.has(b' '));
            let symbols = symbols.allowing(constants);
            expected.reader(&symbols).read(Source::Text(text), Spacing::Unspaced)
        } else {
            // The brackets of a list are not among its cells.
            let is_list = !is_json_list && !text.contains([',', '"', '\'']) && may_be_list(text);
            let constants = constants.filter(|symbol| !is_list || !b"[]".contains(symbol));
            expected.read(given.text(), given.value.is_json, &symbols.allowing(constants))
        };
        start.map_err(|fault| given.blame(&expected.explain(fault)))
    }
}

fn holds_command(start: Option<&Given<'_>>) -> bool {
    start.is_some_and(|start| kind::holds_command(start.text()))
}

/// Whether some block that is no list has a space that is no cell, other than the usual one after its arrow.
fn has_spaces_among_cells(map: &Map<'_>) -> bool {
    let has_spaces = |value: &str| value.strip_prefix(' ').unwrap_or(value).contains(' ') && !value.contains(',');
    !map.keys.contains(&b' ') && map.entries.iter().any(|entry| has_spaces(entry.value))
}

/// Says why rule `step` of so many may not write this character.
fn no_block(cell: u8, step: usize, steps: usize) -> String {
    let symbol = char::from(cell);
    match cell {
        b' ' => "has a space among the cells of a block, but a space has no block".into(),
        _ if !is_symbol(cell) => format!("has {symbol:?} in a block, but that cannot be a symbol"),
        _ if steps > 1 => Flaw::NoBlock { symbol: cell, step, next: (step + 1) % steps }.to_string(),
        _ => format!("mentions {symbol:?}, which has no block; to keep it as it is, add {symbol}:{symbol}"),
    }
}
