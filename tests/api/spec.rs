//! `openapi.yaml` is the one that the code makes, and its examples are true.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use crate::support::Service;

const COMMITTED: &str = include_str!("../../openapi.yaml");

#[tokio::test]
async fn the_committed_file_is_current() {
    let served = Service::start().await.get("/openapi.yaml").await.text();
    assert!(served == COMMITTED, "openapi.yaml is stale: run `cargo run -- openapi > openapi.yaml`");
}

#[tokio::test]
async fn every_example_is_true() {
    let service = Service::start().await;
    let spec: Value = yaml_serde::from_str(COMMITTED).unwrap();
    let paths = spec["paths"].as_object().unwrap();
    assert_eq!(paths.keys().take(2).collect::<Vec<_>>(), ["/carpet/region", "/cantor/count"]);

    let (mut questions, mut judges) = (0, 0);
    for (path, item) in paths {
        let Some(post) = item.get("post") else {
            let reply = service.get(path).await;
            assert!(
                item["get"]["responses"][reply.status.to_string()]["content"][reply.header("content-type")].is_object()
            );
            continue;
        };
        let parameters = item["get"]["parameters"].as_array().unwrap().iter();
        let query: Vec<_> = parameters
            .filter_map(|parameter| {
                let example = parameter.get("example")?;
                let text = example.as_str().map_or_else(|| example.to_string(), String::from);
                Some(format!("{}={}", parameter["name"].as_str()?, utf8_percent_encode(&text, NON_ALPHANUMERIC)))
            })
            .collect();
        let bodies = &post["requestBody"]["content"];
        for format in ["json", "text"] {
            let with_format = format!("{path}?format={format}");
            let mut replies = vec![
                (post, service.post(&with_format, bodies["application/json"]["example"].to_string()).await),
                (&item["get"], service.get(&format!("{with_format}&{}", query.join("&"))).await),
            ];
            if let Some(input) = bodies["text/plain"]["example"].as_str() {
                replies.push((post, service.post(&with_format, input.to_owned()).await));
                judges += 1;
            }
            for (operation, reply) in replies {
                let answer = if format == "json" { reply.json() } else { reply.text().into() };
                assert_eq!(
                    answer,
                    operation["responses"]["200"]["content"][reply.header("content-type")]["example"],
                    "{path}"
                );
            }
            questions += 1;
        }
    }
    assert_eq!((questions, judges), (36, 4));
    let problem = service.get("/carpet/region?s=3&r2=27").await.problem();
    assert_eq!(problem, spec["components"]["schemas"]["Problem"]["examples"][0]);
}
