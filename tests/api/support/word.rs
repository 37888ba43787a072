//! Words built by the definition, for rules in which a block may be empty.

use std::collections::BTreeMap;

pub type Rule = BTreeMap<char, String>;

/// The word at each depth from 0, while it is no longer than `most`. A symbol with no block stays as it is.
pub fn words(rules: &[Rule], start: &str, deepest: usize, most: usize) -> Vec<String> {
    let mut words = vec![start.to_owned()];
    for rule in rules.iter().cycle().take(deepest) {
        let block = |symbol: char| rule.get(&symbol).cloned().unwrap_or(symbol.into());
        let next: String = words.last().unwrap().chars().map(block).collect();
        if next.len() > most {
            break;
        }
        words.push(next);
    }
    words
}
