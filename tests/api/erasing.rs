//! Words whose rules erase, do not grow, or have symbols that never grow.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::Service;
use crate::support::word::{Rule, words};

fn random_word(rng: &mut Rng, symbols: &str, length: usize) -> String {
    (0..length).map(|_| rng.choice(symbols.as_bytes()).map(|&symbol| char::from(symbol)).unwrap()).collect()
}

fn occurrences(word: &str, pattern: &str) -> Vec<usize> {
    (0..word.len()).filter(|&at| word[at..].starts_with(pattern)).collect()
}

#[tokio::test]
async fn every_question_agrees_with_the_built_word() {
    let service = Service::start().await;
    // Past this one's greatest depth, a count with `mod` and a window at the corner take their other methods.
    let shallow = Service::with("--max-depth 6").await;
    let mut rng = Rng::with_seed(26);
    let [mut erasing, mut emptied, mut proved, mut corners] = [0; 4];
    for _ in 0..400 {
        let symbols = &"abcde"[..rng.usize(2..6)];
        let lengths: &[usize] = rng.choice([&[0, 1, 2, 3][..], &[0, 1, 1, 2, 4], &[1], &[1, 1, 2]]).unwrap();
        let rules: Vec<Rule> = (0..rng.choice([1, 1, 2, 3]).unwrap())
            .map(|_| {
                let mut block = || {
                    let length = *rng.choice(lengths).unwrap();
                    random_word(&mut rng, symbols, length)
                };
                symbols.chars().map(|symbol| (symbol, block())).collect()
            })
            .collect();
        let [start, pattern] = [rng.usize(1..4), rng.usize(1..4)].map(|length| random_word(&mut rng, symbols, length));
        let built = words(&rules, &start, rng.usize(..90), 3000);
        let depth = built.len() - 1;
        let word = &built[depth];
        let context = format!("{pattern} in {rules:?} from {start} at {depth}");
        let ask = async |service: &Service, question: &str, more: Value| {
            let mut request = json!({ "rules": rules, "start": start, "depth": depth });
            request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
            service.post(&format!("/fractal/{question}"), request.to_string()).await
        };
        if word.is_empty() {
            ask(&service, "region", json!({})).await.is_error(422, "invalid_value", "rules", "the word is empty");
            emptied += 1;
            continue;
        }
        erasing += usize::from(rules.iter().any(|rule| rule.values().any(String::is_empty)));

        let first = rng.usize(..word.len());
        let last = rng.usize(first..word.len());
        let part = &word[first..=last];
        let in_window = async |question: &str, mut more: Value| {
            more["c1"] = first.into();
            more["c2"] = last.into();
            ask(&service, question, more).await.json()
        };
        assert_eq!(in_window("region", json!({})).await["rows"], json!([part]), "{context}");
        let found = in_window("find", json!({ "pattern": pattern, "limit": 9999 })).await;
        let matches: Vec<_> = occurrences(part, &pattern)
            .iter()
            .map(|at| json!({ "row": "0", "col": (first + at).to_string() }))
            .collect();
        assert_eq!(found, json!({ "count": matches.len().to_string(), "matches": matches }), "{context}");
        let distinct = part.as_bytes().windows(3).collect::<BTreeSet<_>>().len();
        assert_eq!(in_window("census", json!({ "width": 3 })).await["distinct"], distinct.to_string(), "{context}");
        let figures = part.matches(&start[..1]).count().to_string();
        assert_eq!(in_window("density", json!({ "width": 1 })).await["counts"], json!([[figures]]), "{context}");

        let counts: Vec<_> = built.iter().map(|word| occurrences(word, &pattern).len().to_string()).collect();
        let text = ask(&service, "series", json!({ "pattern": pattern, "format": "text" })).await.text();
        assert_eq!(text.lines().map(|line| line.split_once(' ').unwrap().1).collect::<Vec<_>>(), counts, "{context}");
        let series = ask(&service, "series", json!({ "pattern": pattern })).await;
        // What holds for ever cannot be asked of a word that is empty in the end.
        if series.status != 200 {
            series.is_error(422, "invalid_value", "rules", "empty in the end");
            continue;
        }
        assert_eq!(series.json()["counts"], json!(counts), "{context}");
        let far = ask(&shallow, "count", json!({ "pattern": pattern, "mod": "1e9" })).await;
        assert_eq!(far.json()["count"], counts[depth], "{context}");
        proved += 1;
        let corner = ask(&shallow, "region", json!({ "c2": last.min(5) })).await;
        if corner.status == 200 && depth > 6 {
            assert_eq!(corner.json()["rows"], json!([word[..=last.min(5)]]), "{context}");
            corners += 1;
        }
    }
    assert!(erasing > 80 && emptied > 10 && proved > 250 && corners > 150, "{erasing}, {emptied}, {proved}, {corners}");
}

#[tokio::test]
async fn an_empty_block_is_written_in_any_notation() {
    let service = Service::start().await;
    for rule in [
        json!("a:abc,b:,c:a"),
        json!("b=\na=abc\nc=a"),
        json!("a -> abc, c -> a, b -> "),
        json!("(a → abc), (b → ε), (c → a)"),
        json!("{a=[a,b,c], b=[], c=[a]}"),
        json!("{'a': 'abc', 'b': '', 'c': 'a'}"),
        json!({ "a": "abc", "b": "", "c": "a" }),
        json!({ "a": [["a", "b", "c"]], "b": [], "c": [["a"]] }),
    ] {
        let answer = service.ask("/fractal/region", json!({ "rule": rule, "start": "a", "depth": 2 })).await;
        assert_eq!(answer["rows"], json!(["abca"]), "{rule}");
    }
    for (request, field, cause) in [
        (json!({ "rule": "a:ab/ba,b:", "start": "a" }), "rule", "only a word can erase"),
        (json!({ "rule": "a:ab,b:", "start": "a/a" }), "start", "only a word can erase"),
        (json!({ "rule": "a:b,b:", "start": "a" }), "rule", "empty by depth 2"),
        (json!({ "rules": ["a:ab,b:a", "a: ,b:X"], "start": "a" }), "rules", "could be empty or cells"),
    ] {
        service.post("/fractal/region?depth=2", request.to_string()).await.is_error(422, "invalid_value", field, cause);
    }
}

#[tokio::test]
async fn a_grid_that_never_grows_needs_no_window_at_a_far_depth() {
    let service = Service::start().await;
    let ask = async |query: &str| service.get(&format!("/fractal/{query}&format=text")).await.text();
    assert_eq!(ask("region?rule=a:b,b:a&start=aa/ba&depth=1e18+1").await, "bb\nab\n");
    assert_eq!(ask("count?rule=a:b,b:a&start=aa/ba&depth=1e18&pattern=a").await, "3\n");
    assert_eq!(ask("region?rule=a:cbb,b:,c:a&start=a&depth=1001").await, "cbb\n");
    assert_eq!(ask("region?rule=a:cbb,b:,c:a&start=a&depth=1002").await, "a\n");
}

#[tokio::test]
async fn a_word_that_grows_slowly_is_rendered_for_a_few_steps_a_cell() {
    let service = Service::with("--max-work-steps 400000000 --max-work-bytes 4000000").await;
    let path = "/fractal/region?rule=a:ab,b:bc,c:cd,d:d&start=a&depth=500&format=text";
    let word = service.get(path).await.text();
    // a at depth n is a, and then b at each depth under n. Likewise b is made of c, and c of d.
    let c = |depth| format!("c{}", "d".repeat(depth));
    let b = |depth| format!("b{}", (0..depth).map(c).collect::<String>());
    assert!(word == format!("a{}\n", (0..500).map(b).collect::<String>()));
    assert!(
        service.get(&format!("{path}&c1=7654321&c2=9876543")).await.text().trim_end() == &word[7_654_321..=9_876_543]
    );
}

#[tokio::test]
async fn slow_words_of_any_rule_are_rendered_in_any_window() {
    let service = Service::start().await;
    let mut rng = Rng::with_seed(500);
    for _ in 0..12 {
        // Only `a` makes itself, once. The others take turns, or are erased.
        let blocks = [
            format!("{}a{}", random_word(&mut rng, "bcd", 5), random_word(&mut rng, "bcde", 9)),
            "c".into(),
            "b".into(),
            "d".into(),
            String::new(),
        ];
        let rules = [('a'..='e').zip(blocks).collect::<Rule>()];
        let start = random_word(&mut rng, "aabe", 12) + "a";
        let word = words(&rules, &start, 300, usize::MAX).pop().unwrap();
        let first = rng.usize(..word.len() / 3);
        let request = json!({ "rules": rules, "start": start, "depth": 300, "c1": first });
        assert!(service.ask("/fractal/region", request.clone()).await["rows"] == json!([word[first..]]), "{request}");
    }
}
