//! Writes YAML that means the same in versions 1.1 and 1.2.

use serde_json::Value;

/// The emitter quotes only what YAML 1.2 would misread, and has no setting for more. It must quote a string that holds
/// this character, so the character is added to such strings, and its escape is removed from the output.
const FORCE_QUOTES: (char, &str) = ('\u{1}', r"\x01");

/// Nor has it a setting to write a reference on the line of its key. So a reference goes to it as a string between two
/// such characters, and each, with the quote beside it, is then replaced.
const REFERENCE: [(char, &str, &str); 2] = [('\u{2}', r#""\x02"#, "{$ref: '"), ('\u{3}', r#"\x03""#, "'}")];

pub fn write(value: &Value) -> String {
    let text = yaml_serde::to_string(&marked(value)).expect("a JSON value always serialises");
    REFERENCE.iter().fold(text.replace(FORCE_QUOTES.1, ""), |text, (_, escape, brace)| text.replace(escape, brace))
}

fn marked(value: &Value) -> Value {
    let mark = |text: &str| if is_ambiguous(text) { format!("{text}{}", FORCE_QUOTES.0) } else { text.to_owned() };
    match value {
        Value::String(text) => mark(text).into(),
        Value::Array(items) => items.iter().map(marked).collect(),
        Value::Object(members)
            if members.len() == 1
                && let Some(Value::String(target)) = members.get("$ref") =>
        {
            format!("{}{target}{}", REFERENCE[0].0, REFERENCE[1].0).into()
        }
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
    fn a_reference_takes_one_line_unless_it_has_siblings() {
        let value = json!({ "a": { "$ref": "#/x" }, "b": { "$ref": "#/x", "title": "z" } });
        assert_eq!(super::write(&value), "a: {$ref: '#/x'}\nb:\n  $ref: '#/x'\n  title: z\n");
    }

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
