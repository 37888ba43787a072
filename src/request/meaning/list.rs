//! The items of `masks` and `rules`.

use super::nested::{check_gaps, text_of};
use crate::request::fault::{Cause, Fault};
use crate::request::given::Value;
use crate::request::notation::literal::{self, Item};
use crate::request::quote::quote;

/// The most items in a list of masks or rules.
pub const MAX_LIST_ITEMS: usize = 1000;

/// Each item as a value of its own. There is at least one.
pub fn items(text: &str) -> Result<Vec<Value<'_>>, Fault> {
    let Some(Item::List(list)) = literal::parse(text).transpose()? else {
        return Err(Fault::wrong(format!(r#"is {}, but must be a list, such as ["…","…"]"#, quote(text))));
    };
    check_gaps(list)?;
    let mut items = list.items();
    let value = |(item, _)| match item {
        Item::Quoted(source) => text_of(source).map(Value::of_text),
        // Without quotes, the entries of one rule would pass for a list of rules.
        Item::Word(word) if word.parse::<f64>().is_err() => {
            Err(Fault::unexpected(word, "an item in quotes or brackets"))
        }
        _ => Ok(Value::of_json(item.source())),
    };
    let values: Vec<_> = items.by_ref().take(MAX_LIST_ITEMS).map(value).collect::<Result<_, _>>()?;
    match items.count() {
        0 if values.is_empty() => Err(Fault::wrong("is empty, but needs at least one item")),
        0 => Ok(values),
        more => Err(Fault::new(Cause::PastLimit(format!(
            "has {} items, but the fixed limit is {MAX_LIST_ITEMS}",
            MAX_LIST_ITEMS + more
        )))),
    }
}

/// Reads every item, given with its index. A fault says in which it lies.
pub fn each<I, T>(items: Vec<I>, mut read: impl FnMut(usize, I) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
    let has_several = items.len() > 1;
    let place = |fault: Fault, index| if has_several { fault.noting(&format!("in item {index}")) } else { fault };
    items.into_iter().enumerate().map(|(index, item)| read(index, item).map_err(|fault| place(fault, index))).collect()
}
