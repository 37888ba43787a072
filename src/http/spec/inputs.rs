//! A route's fields, as query parameters and as bodies.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::components::{body_schema, query_schema};
use super::shared::{self, Shared};
use crate::http::info::JSON;
use crate::question::{Route, routes};
use crate::request::{Field, Kind};

const FORM: &str = "application/x-www-form-urlencoded";

/// A field under one of its names.
struct Input<'a> {
    route: &'a Route,
    name: &'static str,
    field: &'a Field,
}

fn inputs(route: &Route) -> impl Iterator<Item = Input<'_>> {
    let fields = route.form.fields.iter();
    fields.flat_map(move |field| {
        std::iter::once(field.name).chain(field.alias).map(move |name| Input { route, name, field })
    })
}

impl Input<'_> {
    /// Neither name of a field that has two is required by itself.
    fn is_required(&self) -> bool {
        self.field.required && self.field.alias.is_none()
    }

    fn description(&self) -> String {
        let Field { name, doc, required, .. } = self.field;
        let how_many = if *required { "exactly" } else { "at most" };
        let groups = [self.route.source.choices, self.route.question.choices];
        let group = groups.into_iter().find(|group| group.iter().any(|choice| choice.name == *name));
        match self.field.alias {
            None if let Some(group) = group => {
                let names: Vec<_> = group.iter().map(|choice| choice.name).collect();
                format!("{doc} Give exactly one of `{}`.", names.join("`, `"))
            }
            None => (*doc).to_owned(),
            Some(alias) if alias == self.name => format!("Another name for `{name}`. Give {how_many} one of the two."),
            Some(alias) => format!("{doc} Give {how_many} one of `{name}` and `{alias}`."),
        }
    }

    /// For a query or a form, where a grid or a map is one string.
    fn description_as_text(&self) -> String {
        let how = match self.field.kind {
            Kind::Grid => " Type the rows with `/` between them, as in `X./XX` or `010/111`.",
            Kind::Map(Kind::Grid) => " Type `symbol:rows` with commas between, as in `0:01/10,1:10/01`.",
            Kind::Solid => " Type `//` between layers and `/` between rows, as in `X./XX//X./..`.",
            Kind::Map(Kind::Solid) => " Type `symbol:layers` with commas between, as in `0:01//10,1:10//01`.",
            Kind::Map(Kind::Colour) => " Type `symbol:colour` with commas between, as in `0:fff,1:b4430a` or `X:navy`.",
            Kind::Map(Kind::Choice { .. }) => " Type `symbol:word` with commas between, as in `L:left,R:right`.",
            Kind::Weights(_) => " Type `pattern:weight` with commas between, as in `X:4,XX:-2,X/X:-2`.",
            Kind::Map(_) => " Type `old:new` with commas between, as in `0:.,1:X` or `X:o`.",
            Kind::List(Kind::Grid | Kind::Solid) => r#" Type a JSON list, as in `["X.X","XX/X."]`."#,
            Kind::List(_) => r#" Type a JSON list, as in `["a:ab,b:a","a:b,b:ba"]`."#,
            Kind::Size { .. }
            | Kind::Power { .. }
            | Kind::Coordinate
            | Kind::Decimal
            | Kind::Gradient
            | Kind::Angle
            | Kind::Choice { .. }
            | Kind::Symbol
            | Kind::Symbols
            | Kind::LSystem
            | Kind::Names
            | Kind::Queries
            | Kind::Colour => "",
        };
        self.description() + how
    }

    /// The name of the field's component. It includes the source's or the question's name if no other source or
    /// question declares the field in the same way.
    fn component_name(&self, suffix: &str) -> String {
        let is_same = |other: Input<'_>| {
            other.name == self.name
                && other.description() == self.description()
                && other.is_required() == self.is_required()
                && body_schema(&other.field.kind) == body_schema(&self.field.kind)
        };
        let users: Vec<_> = routes().iter().filter(|route| inputs(route).any(is_same)).collect();
        let only = |part: fn(&Route) -> &'static str| {
            users.iter().all(|user| part(user) == part(self.route)).then(|| part(self.route))
        };
        let scope = [only(|route| route.source.name), only(|route| route.question.name)];
        shared::name(scope.into_iter().flatten().chain([self.name, suffix]))
    }

    fn json_schema(&self, shared: &mut Shared) -> Value {
        self.share("Field", body_schema(&self.field.kind), self.description(), shared)
    }

    /// For a query or a form.
    fn text_schema(&self, shared: &mut Shared) -> Value {
        let schema = query_schema(&self.field.kind);
        let suffix = if schema == body_schema(&self.field.kind) { "Field" } else { "Text" };
        self.share(suffix, schema, self.description_as_text(), shared)
    }

    fn share(&self, suffix: &str, mut schema: Value, description: String, shared: &mut Shared) -> Value {
        let stays = must_stay_inline(&schema);
        // openapi-python-client refuses a component that is itself a reference.
        if schema.get("$ref").is_some() {
            schema = json!({ "allOf": [schema] });
        }
        schema["description"] = description.into();
        if stays { schema } else { shared.refer("schemas", &self.component_name(suffix), schema) }
    }
}

/// openapi-python-client names the class of an enum or a map after the place where it is written, so that moving one
/// renames it in users' code. It also drops a default that lies behind a reference.
fn must_stay_inline(schema: &Value) -> bool {
    schema.get("enum").is_some() || schema.get("default").is_some() || schema["oneOf"][0]["type"] == "object"
}

pub fn parameters(route: &Route, shared: &mut Shared) -> Value {
    let example = as_text(route, &route.example.request);
    let parameter = |input: Input<'_>| {
        let schema = query_schema(&input.field.kind);
        let mut parameter = json!({
            "name": input.name,
            "in": "query",
            "required": input.is_required(),
            "description": input.description_as_text(),
            "schema": if must_stay_inline(&schema) { schema } else { input.text_schema(shared) },
        });
        // A reference to a parameter cannot add an example.
        let Some(value) = example.get(input.name) else {
            return shared.refer("parameters", &input.component_name("Query"), parameter);
        };
        parameter["example"] = value.clone();
        parameter
    };
    inputs(route).map(parameter).collect()
}

/// The one field that is worth giving in a POST's query, since a judge's input cannot hold it.
///
/// openapi-python-client also needs it: for several kinds of body and no optional parameter, it omits an import.
pub fn parameters_beside_body(route: &Route, shared: &mut Shared) -> Value {
    let names: Vec<_> = route.formats.iter().map(|format| format.name()).collect();
    let format = inputs(route).find(|input| input.name == "format").expect("every question has formats");
    let parameter = json!({
        "name": "format",
        "in": "query",
        "description": "How the answer is written, if the body does not say.",
        // With a default, tools would send it even when the body does say.
        "schema": { "type": "string", "enum": names },
    });
    json!([shared.refer("parameters", &format.component_name("BesideBody"), parameter)])
}

pub fn body(route: &Route, shared: &mut Shared) -> Value {
    let request = &route.example.request;
    let mut examples = json!({ "small": { "summary": "A small answer", "value": request } });
    if let Some(picture) = &route.example.picture {
        examples["picture"] = json!({ "summary": "A picture", "value": picture });
    }
    let mut content = json!({
        JSON: { "schema": object(route, Input::json_schema, shared), "examples": examples },
        FORM: {
            "schema": object(route, Input::text_schema, shared),
            "example": as_text(route, request),
        },
    });
    if let Some((judge_input, judge)) = route.judge_example.zip(route.form.judge) {
        let description = format!("The judge's own input, `{}`. It is answered as `text` by default.", judge.input());
        content["text/plain"] =
            json!({ "schema": { "type": "string", "description": description }, "example": judge_input });
    }
    json!({ "required": true, "content": content })
}

/// The URL that makes a request by GET, relative to the service.
pub fn link(route: &Route, request: &Value) -> String {
    let pair =
        |(name, value): (String, Value)| format!("{name}={}", utf8_percent_encode(&text(&value), NON_ALPHANUMERIC));
    let query: Vec<_> = as_text(route, request).into_iter().map(pair).collect();
    format!(".{}?{}", route.path(), query.join("&"))
}

fn object<'a>(route: &'a Route, schema: fn(&Input<'a>, &mut Shared) -> Value, shared: &mut Shared) -> Value {
    let required: Vec<_> = inputs(route).filter(Input::is_required).map(|input| input.name).collect();
    let properties: Value = inputs(route).map(|input| (input.name, schema(&input, shared))).collect();
    let mut object =
        json!({ "type": "object", "required": required, "properties": properties, "additionalProperties": false });
    // Redocly wants a name in `required` to be in `properties` too, and then forbids other properties unless
    // `additionalProperties` allows them.
    let has = |name: &str| json!({ "required": [name], "properties": { name: {} }, "additionalProperties": true });
    // `oneOf` would say these more briefly, but generators take that for a union and lose the properties.
    let groups = [
        (route.source.name, route.source.choices),
        (route.question.choices.first().map_or("", |first| first.name), route.question.choices),
    ];
    let not_one = |(noun, choices): (&str, &[Field])| {
        let each: Value = choices.iter().map(|choice| has(choice.name)).collect();
        let schema =
            json!({ "description": format!("A request that gives no {noun}, or several."), "not": { "oneOf": each } });
        shared.refer("schemas", &shared::name(["not", "one", noun]), schema)
    };
    match &groups.into_iter().filter(|(_, choices)| !choices.is_empty()).map(not_one).collect::<Vec<_>>()[..] {
        [] => {}
        [only] => object["not"] = only.clone(),
        several => object["not"] = json!({ "anyOf": several }),
    }
    if !route.source.choices.is_empty() {
        object["dependentRequired"] = json!({ "rule": ["start"], "rules": ["start"] });
    }
    for field in &route.form.fields {
        let Some(alias) = field.alias else { continue };
        assert!(object.get("if").is_none(), "only one field of a route may have an alias");
        let mut has = |name: &str| shared.refer("schemas", &shared::name(["has", name]), has(name));
        object["if"] = has(alias);
        object["then"] = json!({ "not": has(field.name) });
        if field.required {
            object["else"] = has(field.name);
        }
    }
    object
}

/// A JSON body's members, as a query or a form takes them.
fn as_text(route: &Route, request: &Value) -> Map<String, Value> {
    let member = |Input { name, field, .. }| {
        let value = request.get(name)?;
        Some((
            name.to_owned(),
            if matches!(field.kind, Kind::Size { .. } | Kind::Power { .. }) {
                value.clone()
            } else {
                text(value).into()
            },
        ))
    };
    inputs(route).filter_map(member).collect()
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(rows) => rows.iter().map(text).collect::<Vec<_>>().join("/"),
        Value::Object(map) => {
            map.iter().map(|(key, value)| format!("{key}:{}", text(value))).collect::<Vec<_>>().join(",")
        }
        other => other.to_string(),
    }
}
