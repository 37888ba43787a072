//! `openapi.yaml` is the one that the code makes, and its examples are true.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::pressure::{MODEST_JOB, ONE_SLOT_EACH, occupy_everything};
use crate::support::{Raw, Service};

const COMMITTED: &str = include_str!("../../openapi.yaml");

const FORM: &str = "application/x-www-form-urlencoded";

const BATCH: &str = "/batch/{prefix}/{question}";

fn single_paths() -> impl Iterator<Item = &'static str> {
    fractald::internal::paths().filter(|path| !path.starts_with("/batch/"))
}

fn committed() -> Value {
    yaml_serde::from_str(COMMITTED).unwrap()
}

/// With each reference replaced by what it refers to.
fn spec() -> Value {
    fn resolved(value: &Value, root: &Value) -> Value {
        match value {
            Value::Object(members) => match members.get("$ref").and_then(Value::as_str) {
                Some(target) => resolved(root.pointer(&target[1..]).expect(target), root),
                None => members.iter().map(|(name, member)| (name.clone(), resolved(member, root))).collect(),
            },
            Value::Array(items) => items.iter().map(|item| resolved(item, root)).collect(),
            other => other.clone(),
        }
    }
    let root = committed();
    resolved(&root, &root)
}

fn pair(name: &str, value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    format!("{name}={}", utf8_percent_encode(&text, NON_ALPHANUMERIC))
}

#[tokio::test]
async fn the_committed_file_is_current() {
    let served = Service::start().await.get("/openapi.yaml").await.text();
    assert!(served == COMMITTED, "openapi.yaml is stale: run `cargo run -- openapi > openapi.yaml`");
    assert!(Service::start().await.get("/openapi.json").await.json() == committed());
}

#[tokio::test]
async fn every_example_is_true() {
    let service = Service::start().await;
    let spec = spec();
    let paths = spec["paths"].as_object().unwrap();
    let contests = ["/carpet/region", "/cantor/count"];
    assert_eq!(paths.keys().take(2).collect::<Vec<_>>(), contests);

    let mut asked = Vec::new();
    let mut judged = Vec::new();
    for (path, item) in paths.iter().filter(|(path, _)| *path != BATCH) {
        let Some(post) = item.get("post") else {
            let reply = service.get(path).await;
            assert!(
                item["get"]["responses"][reply.status.to_string()]["content"][reply.header("content-type")].is_object()
            );
            continue;
        };
        let parameters = item["get"]["parameters"].as_array().unwrap().iter();
        let query: Vec<_> = parameters
            .filter_map(|parameter| Some(pair(parameter["name"].as_str()?, parameter.get("example")?)))
            .collect();
        let bodies = &post["requestBody"]["content"];
        let form: Vec<_> =
            bodies[FORM]["example"].as_object().unwrap().iter().map(|(name, value)| pair(name, value)).collect();
        for format in ["json", "text"] {
            let with_format = format!("{path}?format={format}");
            let mut replies = vec![
                (
                    post,
                    service
                        .post(&with_format, bodies["application/json"]["examples"]["small"]["value"].to_string())
                        .await,
                ),
                (post, service.post(&with_format, form.join("&")).await),
                (&item["get"], service.get(&format!("{with_format}&{}", query.join("&"))).await),
            ];
            if let Some(input) = bodies["text/plain"]["example"].as_str() {
                replies.push((post, service.post(&with_format, input.to_owned()).await));
                judged.push(path.as_str());
            }
            for (operation, reply) in replies {
                let answer = if format == "json" { reply.json() } else { reply.text().into() };
                assert_eq!(
                    answer,
                    operation["responses"]["200"][if format == "json" { "content" } else { "x-other-formats" }]
                        [reply.header("content-type")]["example"],
                    "{path}"
                );
            }
        }
        asked.push(path.as_str());
    }
    assert_eq!(asked, single_paths().collect::<Vec<_>>());
    judged.dedup();
    assert_eq!(judged, contests);
}

#[tokio::test]
async fn the_example_of_a_batch_is_true() {
    let service = Service::start().await;
    let post = &spec()["paths"][BATCH]["post"];
    let [prefix, question] = [0, 1].map(|part| post["parameters"][part]["example"].as_str().unwrap());
    let path = format!("/batch/{prefix}/{question}");
    let body = post["requestBody"]["content"]["application/json"]["example"].to_string();
    let answer = &post["responses"]["200"];
    assert_eq!(service.post(&path, body.clone()).await.json(), answer["content"]["application/json"]["example"]);
    let reply = service.post(&format!("{path}?format=text"), body).await;
    assert_eq!(reply.text(), answer["x-other-formats"][reply.header("content-type")]["example"]);
}

#[tokio::test]
async fn every_route_that_draws_offers_a_real_picture() {
    let service = Service::start().await;
    let spec = spec();
    let mut pictures = 0;
    for (path, item) in spec["paths"].as_object().unwrap() {
        if item["get"]["responses"]["200"]["x-other-formats"].get("image/png").is_none() {
            continue;
        }
        let request = &item["post"]["requestBody"]["content"]["application/json"]["examples"]["picture"]["value"];
        let posted = service.post(path, request.to_string()).await;
        let reader = png::Decoder::new(std::io::Cursor::new(posted.bytes())).read_info().unwrap();
        assert_eq!(reader.info().size(), (486, 486), "{path}");
        let (_, link) = item["get"]["description"].as_str().unwrap().split_once("[See a picture](.").unwrap();
        assert!(service.get(link.strip_suffix(").").unwrap()).await.bytes() == posted.bytes(), "{path}");
        pictures += 1;
    }
    assert_eq!(
        pictures,
        single_paths().filter(|path| ["region", "density", "curve"].iter().any(|name| path.ends_with(name))).count()
    );
}

#[tokio::test]
async fn grids_and_maps_can_be_typed_as_their_parameters_say() {
    let service = Service::start().await;
    let spec = spec();
    let parameters = spec["paths"]["/fractal/region"]["get"]["parameters"].as_array().unwrap();
    for (name, others) in [
        ("mask", ""),
        ("start", "preset=vicsek"),
        ("rule", "start=0"),
        ("symbols", "preset=squiral"),
        ("colors", "preset=squiral&format=png"),
    ] {
        let parameter = parameters.iter().find(|parameter| parameter["name"] == name).unwrap();
        let (_, advice) = parameter["description"].as_str().unwrap().split_once(", as in `").unwrap();
        let typed = pair(name, &advice.split('`').next().into());
        assert_eq!(service.get(&format!("/fractal/region?depth=1&{typed}&{others}")).await.status, 200, "{typed}");
    }
}

#[tokio::test]
async fn the_examples_of_errors_are_what_the_service_sends() {
    let spec = spec();
    let example =
        |status: &str| &spec["components"]["responses"][status]["content"]["application/problem+json"]["example"];
    let service = Service::start().await;
    assert_eq!(&service.get("/carpet/region?depth=%").await.problem(), example("400"));
    assert_eq!(&service.post("/carpet/region", vec![b' '; 3_000_000]).await.problem(), example("413"));
    assert_eq!(&service.get("/carpet/region?s=3&r2=27").await.problem(), example("422"));
    let service = Service::with(ONE_SLOT_EACH).await;
    let _busy = occupy_everything(&service).await;
    assert_eq!(&service.post(MODEST_JOB, "").await.problem(), example("503"));

    let late = Raw::post(&Service::with("--body-timeout-ms 50").await, "/carpet/region", 9, "s").await.rest().await;
    assert!(late.ends_with(&example("408").to_string().replace("10000 ms", "50 ms")), "{late}");
}

/// Says whether a value fits the schema at a place in the spec.
fn checker(place: &str) -> impl Fn(&Value) -> bool + use<> {
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    compiler.add_resource("file:///spec.json", committed()).unwrap();
    let schema = compiler.compile(&format!("file:///spec.json#/{place}"), &mut schemas).unwrap();
    move |value| schemas.validate(value, schema).is_ok()
}

/// Says whether the spec allows a JSON body on a path.
fn body_checker(path: &str) -> impl Fn(&Value) -> bool {
    checker(&format!("paths/{}/post/requestBody/content/application~1json/schema", path.replace('/', "~1")))
}

#[test]
fn every_example_of_an_answer_fits_its_schema() {
    let spec = committed();
    let mut checked = 0;
    for (name, response) in spec["components"]["responses"].as_object().unwrap() {
        for (media_type, media) in response["content"].as_object().into_iter().flatten() {
            let fits =
                checker(&format!("components/responses/{name}/content/{}/schema", media_type.replace('/', "~1")));
            assert!(fits(&media["example"]) && !fits(&json!({})), "{name}");
            checked += 1;
        }
    }
    assert!(checked > fractald::internal::paths().filter(|path| !path.starts_with("/batch")).count());
}

#[tokio::test]
async fn the_spec_allows_each_spelling_in_the_manual_and_the_service_answers_it() {
    let integers = ["3", "3.0", "1e+1", "1e1", "2^3", "2**3", "1*2^3", "1e1+1", "2^4-1", "2**3 + 1"].map(Value::from);
    let grids = [
        json!(["10", "11"]),
        json!([[1, 0], [1, 1]]),
        json!([["1", "0"]]),
        json!([[true, false]]),
        json!(101),
        json!("10/11"),
        json!("1,0\n1,1"),
        json!("[1,0;1,1]"),
    ];
    let rules = [json!({ "0": [0, 1], "1": [0] }), json!({ "0": "01", "1": 0 }), json!("{0=[0,1], 1=[0]}")];
    let mut cases = vec![
        ("/fractal/region", json!({ "depth": 1, "mask": "10", "symbols": { "0": 1, "1": "a" } })),
        (
            "/fractal/region",
            json!({ "depth": 1, "mask": "10", "format": "png", "colors": { "0": "Red", "1": "#00f" } }),
        ),
        ("/fractal/density", json!({ "depth": 1, "mask": "10", "width": 1, "of": 0 })),
        ("/fractal/region", json!({ "depth": 100, "preset": "fibonacci", "c1": "1e18", "c2": "1e18+12" })),
        ("/cantor/count", json!({ "time": "2*10^18", "pattern": "X", "mod": "10**9+7" })),
        ("/cantor/count", json!({ "time": 1, "weights": { "X": -1, "X/.": "-1e30", ".": "+2" } })),
        ("/solid/series", json!({ "preset": "cantor-dust", "weights": "X:6,X//X:-2" })),
        ("/solid/region", json!({ "depth": 1, "mask": [[[1, 0]], ["11"], "01"], "start": 1 })),
    ];
    for integer in integers {
        cases.push(("/cantor/find", json!({ "time": integer, "pattern": "X", "c1": integer, "limit": integer })));
    }
    for grid in grids {
        cases.push(("/fractal/count", json!({ "depth": 1, "masks": [grid], "start": grid, "pattern": grid })));
        cases.push(("/fractal/region", json!({ "depth": 1, "rule": { "0": grid, "1": grid }, "start": 0 })));
    }
    for rule in rules {
        cases.push(("/fractal/region", json!({ "depth": 2, "rules": [rule], "start": "0" })));
    }
    let service = Service::start().await;
    for (path, body) in cases {
        assert!(body_checker(path)(&body), "the spec forbids {body}");
        assert_eq!(service.post(path, body.to_string()).await.status, 200, "{body}");
    }

    let allows = body_checker("/fractal/count");
    for body in [
        json!({ "depth": 1, "rule": "0:01,1:0", "pattern": "0" }),
        json!({ "depth": 1, "rules": ["0:01,1:0"], "pattern": "0" }),
        json!({ "depth": 1, "mask": "10", "c1": "ten", "pattern": "0" }),
        json!({ "depth": 1, "mask": "10" }),
        json!({ "depth": 1, "mask": "10", "pattern": "0", "weights": "0:1" }),
        json!({ "depth": 1, "weights": "0:1" }),
    ] {
        assert!(!allows(&body), "the spec allows {body}");
        assert_eq!(service.post("/fractal/count", body.to_string()).await.status, 422, "{body}");
    }
}
