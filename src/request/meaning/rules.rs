//! Reads a rule or a list of rules, and gives an L-system's constants their blocks.

use super::block::{Next, Purpose, Setting, constants, has_commands, is_word};
use super::grid::Expected;
use super::list;
use super::map::Map;
use super::rule;
use crate::core::{Blocks, Flaw, Grid, is_symbol};
use crate::request::choose::Meaning;
use crate::request::fault::Fault;
use crate::request::given::Given;
use crate::request::notation::sketch::Symbols;
use crate::request::refusal::Refusal;

/// A rule for each step, with the blocks in the order typed.
#[derive(PartialEq)]
pub struct Rules {
    pub list: Vec<Blocks>,
    /// Whether the first rule follows the last.
    pub repeats: bool,
    purpose: Purpose,
    /// Whether it is a word that is read for a curve, or whose blocks hold `+`, `-` or `[`.
    is_l_system: bool,
}

impl Given<'_> {
    pub fn rule(&self, purpose: Purpose) -> Result<Rules, Refusal> {
        self.read_rules(purpose, |text, ignores_spaces| Rules::read(&[text], true, purpose, ignores_spaces))
    }

    /// A list of rules, for use down to `depth`, or else for ever.
    pub fn rules(&self, purpose: Purpose, depth: Option<usize>) -> Result<Rules, Refusal> {
        self.read_rules(purpose, |text, ignores_spaces| {
            let items = list::items(text)?;
            let texts: Vec<&str> = items.iter().map(|item| &*item.text).collect();
            Rules::read(&texts, depth.is_none_or(|depth| depth > texts.len()), purpose, ignores_spaces)
        })
    }

    /// `read` is told whether to ignore spaces.
    fn read_rules(
        &self,
        purpose: Purpose,
        read: impl Fn(&str, bool) -> Result<Rules, Fault>,
    ) -> Result<Rules, Refusal> {
        let has_space = |rules: &Rules| rules.list.iter().flatten().any(|(key, _)| *key == b' ');
        let typed = self.value.with_pluses.as_ref().unwrap_or(&self.value.text);
        let may_be_l_system =
            (purpose == Purpose::Curve || typed.contains(['+', '-', '['])) && self.value.text.contains([' ', '\t']);
        let rules = if may_be_l_system {
            self.value.read_l_system(read, has_space)
        } else {
            self.value.read_both(|text| read(text, false), has_space)
        };
        let mut rules = rules.map_err(|fault| self.blame(&fault))?;
        rules.add_constants(&[]);
        Ok(rules)
    }
}

impl Rules {
    fn read(texts: &[&str], repeats: bool, purpose: Purpose, ignores_spaces: bool) -> Result<Self, Fault> {
        let keys_of = |text| Map::plain(text).or_else(|_| Map::literal(text)).map(|map| map.keys).ok();
        let list = list::each(texts, |index, text| {
            let is_last = index + 1 == texts.len() && !repeats;
            let next_keys = (texts.len() > 1 && !is_last).then(|| keys_of(texts[(index + 1) % texts.len()])).flatten();
            let next = match &next_keys {
                Some(keys) => Next::Another(keys),
                None if texts.len() == 1 && repeats => Next::Itself,
                // If there is a next rule, it cannot be read, and its own fault is the one to report.
                None => Next::Nothing,
            };
            let rule = rule::read(text, Setting { next, purpose, ignores_spaces });
            rule.map_err(|fault| fault.explain_cell(|cell, _| no_block(cell, index, texts.len())))
        })?;
        let has_commands = list.iter().flatten().any(|(_, block)| has_commands(block));
        let is_l_system = list.iter().all(is_word) && (has_commands || purpose == Purpose::Curve);
        let rules = Self { list, repeats, purpose, is_l_system };
        match rules.missing_block() {
            _ if is_l_system => Ok(rules),
            _ if ignores_spaces => Err(Fault::wrong(no_block(b' ', 0, 1))),
            Some((step, symbol)) => Err(Fault::wrong(no_block(symbol, step, texts.len())).after(texts.len())),
            None => Ok(rules),
        }
    }

    /// The first rule that writes a symbol for which the next has no block, and that symbol.
    fn missing_block(&self) -> Option<(usize, u8)> {
        let steps = self.list.len() - usize::from(!self.repeats);
        (0..steps).find_map(|step| {
            let keys = keys(&self.list[(step + 1) % self.list.len()]);
            let mut cells = self.list[step].iter().flat_map(|(_, block)| block.cells());
            cells.find(|&&cell| !keys.has(cell)).map(|&symbol| (step, symbol))
        })
    }

    /// In an L-system, gives each constant of the blocks and of `start` a block that keeps it, in every rule.
    fn add_constants(&mut self, start: &[u8]) {
        let first_keys = keys(&self.list[0]);
        if !self.is_l_system || self.missing_block().is_none() && start.iter().all(|&cell| first_keys.has(cell)) {
            return;
        }
        let written = self.list.iter().flatten().flat_map(|(_, block)| block.cells());
        let used = Symbols::new(written.chain(start).copied());
        for rule in &mut self.list {
            let keys = keys(rule);
            let missing = constants().filter(|&symbol| used.has(symbol) && !keys.has(symbol));
            rule.extend(missing.map(|symbol| (symbol, Grid::single(symbol))));
        }
    }

    /// Reads the start. In an L-system it may add constants to the rules.
    pub fn read_start(&mut self, given: &Given<'_>) -> Result<Grid, Refusal> {
        let symbols: Vec<u8> = self.list[0].iter().map(|(key, _)| *key).collect();
        let expected = Expected {
            symbols: &symbols,
            is_solid: self.purpose == Purpose::Solid,
            is_word: self.list.iter().all(is_word),
        };
        if !self.is_l_system {
            return given.grid(expected);
        }
        let mut start = given.l_system_start(expected)?;
        if symbols.contains(&b'X') && !symbols.contains(&b'x') {
            start = start.replacing(b'x', b'X');
        }
        self.add_constants(start.cells());
        Ok(start)
    }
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

fn keys(rule: &Blocks) -> Symbols {
    Symbols::new(rule.iter().map(|(key, _)| *key))
}

impl Meaning for Rules {
    fn spelling(&self) -> String {
        list::spelling(self.list.iter().map(Meaning::spelling).collect())
    }

    fn is_idle(&self) -> bool {
        let mut blocks = self.list.iter().flatten().map(|(_, block)| block);
        // In a URL, the `+` of `Y:+` is a plus, and not a space that leaves the block empty.
        blocks.clone().all(|block| block.cells().len() == 1) || blocks.any(Grid::is_empty)
    }
}
