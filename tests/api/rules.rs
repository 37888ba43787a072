//! Rules as they are pasted from programs and papers.

use serde_json::{Value, json};

use crate::support::{Reply, Service};

/// One step from `start`, which shows the blocks side by side.
async fn step(service: &Service, rule: impl Into<Value>, start: &str) -> Reply {
    let request = json!({ "depth": 1, "rule": rule.into(), "start": start, "format": "text" });
    service.post("/fractal/region", request.to_string()).await
}

#[tokio::test]
async fn dicts_and_lists_are_rules() {
    let service = Service::start().await;
    let cases = [
        ("{0:[0,1],1:[1,0]}", "01", "0110\n"),
        ("{\n    0: [0, 1],\n    1: [1, 0],\n}\n", "01", "0110\n"),
        ("{0:01/11,1:10/00}", "01", "0110\n1100\n"),
        ("0:01\n1:[1,0]", "01", "0110\n"),
        (r#"{"0":[0,1],"1":[true,false]}"#, "01", "0110\n"),
        ("{'a':'ab','b':'ba'}", "ab", "abba\n"),
        ("a:'ab',b:'ba'", "ab", "abba\n"),
        ("{'a': ['a', 'b'], 'b': ['b', 'a']}", "ab", "abba\n"),
        (r"{'a': ['ab', 'bb'], 'b': 'ba\naa'}", "ab", "abba\nbbaa\n"),
        (r#"{' ': [' ', ']'], ']': "]'", "'": '  '}"#, " ]'", " ]]'  \n"),
        ("{0 -> {0, 1}, 1 -> {1, 0}}", "01", "0110\n"),
        ("{1 -> {{1, 1}, {0, 1}}, 0 -> {{0, 0}, {0, 0}}}", "10", "1100\n0100\n"),
        (r#"{"A" -> "AB", "B" -> "BA"}"#, "AB", "ABBA\n"),
        ("{a -> {a, b}, b -> {b, a}}", "ab", "abba\n"),
        ("{+ -> {+, -}, - -> {-, +}}", "+-", "+--+\n"),
        ("0 -> [[0,1],[1,1]], 1 -> [[1,0],[0,0]]", "01", "0110\n1100\n"),
        ("0 -> [[0],[1]]\r\n1 -> [[1],[0]]\r\n", "01", "01\n10\n"),
    ];
    for (rule, start, rows) in cases {
        assert_eq!(step(&service, rule, start).await.text(), rows, "{rule}");
    }
    assert_eq!(step(&service, json!({ "0": [0, 1], "1": [1, 0] }), "01").await.text(), "0110\n");
    assert_eq!(service.post("/carpet/region?format=text", "s=1&r2=0&symbols={0: '*'}").await.text(), "***\n");
}

#[tokio::test]
async fn what_is_a_rule_as_it_stands_is_not_read_as_a_dict() {
    let service = Service::start().await;
    let cases = [
        ("[:[],]:][", "[]", "[]][\n"),
        ("{:{a},a:{a},}:{a}", "a", "{a}\n"),
        ("':'a',a:'a'", "a", "'a'\n"),
        (r#"a:"a" "b",b:"b" "a""#, "ab", "abba\n"),
        (r#"{"a":["ab","cd"],"b":["a","c"],"c":["ab"],"d":["a"]}"#, "b", "a\nc\n"),
    ];
    for (rule, start, rows) in cases {
        assert_eq!(step(&service, rule, start).await.text(), rows, "{rule}");
    }
}

#[tokio::test]
async fn what_stays_refused_names_its_cause() {
    let service = Service::start().await;
    let cases = [
        ("0->0[10] [10]->[10]0", r#"has "[10]" where a symbol belongs"#),
        ("[10]->[10]0, 0->0[10]", "a name of several characters"),
        ("0:01 10:11", "a name of several characters"),
        ("{1:[1,1],-1:[-1,1]}", "a name of several characters"),
        ("{0:[0,10],1:[1,0]}", r#"has "10" at row 0, column 1"#),
        ("{0:[0,,1],1:[1,0]}", r#"has ",1],1:[1,0]}" where an item belongs"#),
        ("{0:[0,1],0:[1,0]}", "twice"),
        ("{0:[0,1],[1,0]}", "where an entry such as key:value"),
        ("0:[0,1,1:[1,0]", "ends where a closing ] belongs"),
        ("0:[0,1},1:[1,0]", r#"has "},1:[1,0]" where a closing ] belongs"#),
    ];
    for (rule, cause) in cases {
        step(&service, rule, "0").await.is_error(422, "invalid_value", "rule", cause);
    }
}

#[tokio::test]
async fn spaces_that_may_be_blanks_in_unequal_blocks_are_refused_with_both_readings() {
    let service = Service::start().await;
    let cases = [
        (json!("X:X X,.:..."), ["X:XX,.:...", "X:X.X,.:..."]),
        (json!("X: X X, .: ..."), ["X:XX,.:...", "X:X.X,.:..."]),
        (json!("X:X X,.:."), ["X:XX,.:.", "X:X.X,.:."]),
        (json!("X:X X/X X,.:.../..."), ["X:XX/XX,.:.../...", "X:X.X/X.X,.:.../..."]),
        (json!("{'X': 'X X', '.': '...'}"), ["X:XX,.:...", "X:X.X,.:..."]),
        (json!({ "X": ["X X", "X X"], ".": ["...", "..."] }), ["X:XX/XX,.:.../...", "X:X.X/X.X,.:.../..."]),
        (json!("1:1 1,0:000"), ["1:11,0:000", "1:101,0:000"]),
        (json!("X: X ,.:..."), ["X:X,.:...", "X:.X.,.:..."]),
        (json!({ "X": "XX ", ".": "..." }), ["X:XX,.:...", "X:XX.,.:..."]),
    ];
    for (rule, [one, two]) in cases {
        let cause = format!("could mean {one:?} or {two:?}");
        step(&service, rule, "X").await.is_error(422, "invalid_value", "rule", &cause);
    }
    let listed = json!({ "depth": 1, "start": "X", "rules": [{ "X": "X.", ".": "." }, { "X": "X X", ".": "..." }] });
    service.post("/fractal/region", listed.to_string()).await.is_error(422, "invalid_value", "rules", "in item 1");
}

#[tokio::test]
async fn spaces_with_one_reading_separate_cells() {
    let service = Service::start().await;
    let cases = [
        ("X:X X,.:..", "X.", "XX..\n"),
        ("X: X X/ X X,.: . ./ . .", "X.", "XX..\nXX..\n"),
        ("0:0 1,1:0", "01", "010\n"),
        ("0:0 1,1:1 1 1", "01", "01111\n"),
        ("0:1 2,1:0,2:0", "01", "120\n"),
        ("a:a b,b:a", "ab", "aba\n"),
        ("0 -> 01, 1 -> 1", "01", "011\n"),
        ("0: 11, 1: 0", "01", "110\n"),
        ("{0: [1, 1], 1: [0]}", "01", "110\n"),
        ("X:X X, : ,.:..", "X.", "X X..\n"),
    ];
    for (rule, start, rows) in cases {
        assert_eq!(step(&service, rule, start).await.text(), rows, "{rule}");
    }
}
