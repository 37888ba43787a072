//! What `series` says of every rule: a generating function, a growth and a frequency.

use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{Service, rule_over, symbols};

#[tokio::test]
async fn growth_and_frequency_for_each_kind_of_rule() {
    let service = Service::start().await;
    // The fields, and then `growth`, `frequency` and `frequency_decimal` as JSON.
    let cases = [
        ("preset=fibonacci&pattern=0", "1.61803398875 null 0.61803398875"),
        ("rule=a:abc,b:ac,c:b&start=a&pattern=a", r#"2 "1/3" 0.333333333333"#),
        ("rule=a:aab,b:b&start=a&pattern=b", r#"2 "1/2" 0.5"#),
        ("preset=fibonacci&pattern=11", r#"0 "0" 0"#),
        ("preset=fibonacci&weights=0:1,1:-1", "1.61803398875 null 0.2360679775"),
        // The greatest root cancels, and leaves a pair of complex ones.
        ("rule=a:aab,b:bbc,c:cca&start=a&weights=a:1,b:-1", r#"1.73205080757 "0" 0"#),
        // The limit is rational, though the growth is not.
        ("preset=fibonacci&weights=0:3,1:3", r#"1.61803398875 "3" 3"#),
        (r#"masks=["X.X","XX"]&pattern=."#, r#"2.44948974278 "1" 1"#),
        (r#"rules=["a:ab,b:ba","a:aab,b:bba"]&start=a&pattern=a"#, r#"2.44948974278 "1/2" 0.5"#),
        // The words grow as polynomials.
        ("rule=a:ab,b:bc,c:c&start=a&pattern=c", r#"1 "1" 1"#),
        ("rule=a:ab,b:bc,c:c&start=a&pattern=b", r#"1 "0" 0"#),
        // The golden ratio is a double root, so the share of `a` falls only as 1/n.
        ("rule=a:abc,b:a,c:cd,d:c&start=a&pattern=a", r#"1.61803398875 "0" 0"#),
        ("rule=a:abc,b:a,c:cd,d:c&start=a&pattern=c", "1.61803398875 null 0.61803398875"),
        // These shares alternate.
        ("rule=a:b,b:aa&start=a&pattern=a", "1.41421356237 null null"),
        ("rule=a:b,b:aaaa&start=a&pattern=a", "2 null null"),
        ("rule=a:b,b:aaaa&start=a&weights=?:1e30,a:1", "2 null null"),
        (r#"rules=["a:bb,b:bb","a:aa,b:aa"]&start=a&pattern=a"#, "2 null null"),
        ("rule=a:bb,b:cc,c:aa&start=a&pattern=a", "2 null null"),
        ("rule=a:b,b:a&start=a&pattern=a", "1 null null"),
        // The cells' growth alternates, but not this share.
        ("rule=a:b,b:aaaa&start=a&pattern=?", r#"2 "1" 1"#),
        ("rule=a:aFb,b:a,F:&start=a&pattern=F", "1.61803398875 null 0.27639320225"),
    ];
    for (fields, expected) in cases {
        let answer = service.post("/fractal/series", fields).await.json();
        let found = ["growth", "frequency", "frequency_decimal"].map(|member| answer[member].to_string());
        assert_eq!(found.join(" "), expected, "{fields}");
    }
}

#[tokio::test]
async fn a_long_recurrence_gives_the_share_that_deep_counts_have() {
    let service = Service::start().await;
    let mut rng = Rng::with_seed(89);
    let names = &symbols()[20..80];
    let mut longest = 0;
    for (lengths, has_cycles) in [(1..5, false), (2..5, false), (2..4, false), (3..4, false), (1..3, true)] {
        let mut rule = rule_over(&mut rng, names, |rng| [1, rng.usize(lengths.clone())]);
        let pattern = if has_cycles {
            // First letters go round in 11 steps and last letters in 7, so the pair at a seam comes back after 77.
            let name = |index: usize| &names[index..=index];
            for index in 0..names.len() {
                let middle = rule[name(index)].as_str().unwrap();
                rule[name(index)] = format!("{}{middle}{}", name((index + 1) % 11), name((index + 1) % 7)).into();
            }
            name(0).repeat(2)
        } else {
            let fields = json!({ "rule": rule, "start": "A", "depth": 99, "width": 2 });
            service.ask("/fractal/census", fields).await["patterns"][0]["rows"][0].as_str().unwrap().to_owned()
        };
        let ask = async |pattern: &str| {
            service
                .ask("/fractal/series", json!({ "rule": rule, "start": "A", "pattern": pattern, "depth": 400 }))
                .await
        };
        let (answer, cells) = (ask(&pattern).await, ask("?").await);
        let count = |series: &Value, depth: usize| series["counts"][depth].as_str().unwrap().parse::<f64>().unwrap();
        for (member, expected) in [
            ("growth", count(&answer, 400) / count(&answer, 399)),
            ("frequency_decimal", count(&answer, 400) / count(&cells, 400)),
        ] {
            assert!((answer[member].as_f64().unwrap() / expected - 1.0).abs() < 1e-11, "{member} of {rule}");
        }
        assert_eq!(answer["frequency"].is_string(), lengths.len() == 1, "{rule}");
        longest = longest.max(answer["recurrence"]["coefficients"].as_array().unwrap().len());
    }
    assert!(longest > 100, "an order of {longest} proves little");
}

#[tokio::test]
async fn a_generating_function_is_written_plainly() {
    let service = Service::start().await;
    for (fields, expected) in [
        ("preset=fibonacci&pattern=0", "1/(1 - x - x^2)"),
        ("preset=fibonacci&weights=1:-1", "-x/(1 - x - x^2)"),
        ("preset=fibonacci&pattern=?", "(1 + x)/(1 - x - x^2)"),
        ("rule=a:bb,b:cc,c:cc&start=a&weights=a:1,b:-1", "1 - 2*x"),
    ] {
        assert_eq!(service.post("/fractal/series", fields).await.json()["generating_function"], expected, "{fields}");
    }
}

/// Reads a series a line, and checks its generating function and its growth.
const IN_SYMPY: &str = r#"
import json, sys, sympy
x = sympy.Symbol("x")
for line in sys.stdin:
    answer = json.loads(line)
    above, below = (sympy.Poly(part, x) for part in sympy.fraction(sympy.together(sympy.sympify(answer["generating_function"]))))
    assert sympy.gcd(above, below).degree() == 0, line
    last = sympy.Poly(x ** len(answer["counts"]), x, domain="QQ")
    expansion = above * sympy.invert(below.set_domain("QQ"), last) % last
    assert [str(expansion.nth(n)) for n in range(last.degree())] == answer["counts"], line
    growth = max((1 / abs(root) for root in below.sqf_part().nroots(30, maxsteps=500)), default=0)
    assert abs(growth - answer["growth"]) <= 5e-12 * growth, line
    print("checked")
"#;

#[tokio::test]
#[ignore = "needs Python with sympy"]
async fn sympy_expands_each_generating_function_to_the_counts() {
    const CASES: usize = 60;
    let service = Service::start().await;
    let mut rng = Rng::with_seed(27);
    let mut python = Command::new("python3");
    let python = python.args(["-c", IN_SYMPY]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    for _ in 0..CASES {
        let rules: Value =
            (0..rng.usize(1..3)).map(|_| rule_over(&mut rng, "abc", |rng| [1, rng.usize(1..4)])).collect();
        let weights = json!({ "a": rng.i8(-2..3), "ab": rng.i8(-2..3), "c?b": 1 });
        let request = json!({ "rules": rules, "start": "ab", "depth": 40, "weights": weights });
        writeln!(python.stdin.as_ref().unwrap(), "{}", service.ask("/fractal/series", request).await).unwrap();
    }
    let output = python.wait_with_output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "checked\n".repeat(CASES));
}
