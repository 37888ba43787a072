//! Writes YAML that means the same in versions 1.1 and 1.2.

use serde_json::Value;

/// The emitter quotes only what YAML 1.2 would misread, and has no setting for more. It must quote a string that holds
/// this character, so the character is added to such strings, and its escape is removed from the output.
const FORCE_QUOTES: (char, &str) = ('\u{1}', r"\x01");

pub fn write(value: &Value) -> String {
    yaml_serde::to_string(&marked(value)).expect("a JSON value always serialises").replace(FORCE_QUOTES.1, "")
}

fn marked(value: &Value) -> Value {
    let mark = |text: &str| if is_ambiguous(text) { format!("{text}{}", FORCE_QUOTES.0) } else { text.to_owned() };
    match value {
        Value::String(text) => mark(text).into(),
        Value::Array(items) => items.iter().map(marked).collect(),
        Value::Object(members) => members.iter().map(|(name, member)| (mark(name), marked(member))).collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) => value.clone(),
    }
}

/// Whether YAML 1.1 might take it for a boolean, a number, a time, or the keys `<<` and `=`.
fn is_ambiguous(text: &str) -> bool {
    let is_boolean = ["y", "n", "yes", "no", "on", "off"].iter().any(|word| text.eq_ignore_ascii_case(word));
    is_boolean
        || text.starts_with(|first: char| first.is_ascii_digit() || "+-.<=".contains(first)) && !text.contains('\n')
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn strings_that_have_another_type_in_yaml_1_1_are_quoted() {
        for text in ["n", "Y", "no", "Yes", "ON", "off", "1_000", "1:30", "-0b1", "3.1.0", ".", "2001-12-14", "<<", "="]
        {
            assert_eq!(
                super::write(&json!({ text: [text, "plain"] })),
                format!("\"{text}\":\n- \"{text}\"\n- plain\n")
            );
        }
    }
}
