//! What operations have in common, written once under `components`.

use serde_json::Value;

use super::components::reference;

/// The components that operations have referred to, by section and name.
#[derive(Default)]
pub struct Shared(Vec<(&'static str, String, Value)>);

impl Shared {
    /// Keeps a component, and returns a reference to it.
    pub fn refer(&mut self, section: &'static str, name: &str, component: Value) -> Value {
        self.0.push((section, name.to_owned(), component));
        reference(section, name)
    }

    /// Adds each to its section, once.
    pub fn add_to(mut self, components: &mut Value) {
        self.0.sort_by(|a, b| a.1.cmp(&b.1));
        for (section, name, component) in self.0 {
            let kept = &mut components[section][&name];
            assert!(kept.is_null() || *kept == component, "two different {section} are named {name}");
            *kept = component;
        }
    }
}

/// Joins words as `CarpetRegion`.
pub fn name<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
