//! The questions that the default settings never refuse, and the advice that comes when others are.

use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::support::{Reply, Service, oracle, random_rule};

fn spaced(first: char, gap: usize, rest: &str) -> String {
    format!("{first}{}{rest}", "?".repeat(gap))
}

fn count(answer: &Value) -> BigUint {
    answer["count"].as_str().unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_small_window_is_searched_whatever_the_pattern() {
    let service = Service::start().await;
    for depth in [6, 1000] {
        let mut request = json!({ "depth": depth, "rule": random_rule(16, 8, 2), "start": "0", "r2": 0, "c2": 63 });
        let row = service.ask("/fractal/region", request.clone()).await["rows"][0].as_str().unwrap().to_owned();
        for pattern in
            [spaced(row.as_bytes()[3].into(), 38, &row[42..43]), spaced(row.as_bytes()[3].into(), 37, &row[41..44])]
        {
            let matches = |&at: &usize| {
                pattern.chars().zip(row[at..].chars()).all(|(wanted, cell)| wanted == '?' || wanted == cell)
            };
            let expected: Vec<_> = (0..=64 - pattern.len())
                .filter(matches)
                .map(|at| json!({ "row": "0", "col": at.to_string() }))
                .collect();
            request["pattern"] = pattern.into();
            assert_eq!(service.ask("/fractal/find", request.clone()).await["matches"], json!(expected));
        }
    }
}

/// The most cells that the promise covers, in the shapes that are slowest to render.
#[tokio::test]
async fn a_window_of_2_to_the_28_is_never_refused() {
    let service = Service::start().await;
    for (block, [r2, c2], [height, width]) in [
        ((64, 64), [(1 << 28) - 1, 0], [1, 1]),
        ((64, 2), [0, (1 << 28) / 3 - 1], [1, 3]),
        ((64, 64), [(1 << 13) - 1, (1 << 13) - 1], [2, 2]),
    ] {
        let mut request = json!({ "depth": 1000, "rule": random_rule(16, block.0, block.1), "start": "0" });
        let cells = async |mut request: Value, row: usize, column: usize| {
            request["r1"] = row.into();
            request["r2"] = (row + height - 1).into();
            request["c1"] = column.into();
            request["c2"] = (column + width - 1).into();
            service.ask("/fractal/region", request).await["rows"].take()
        };
        let fractal = request.clone();
        let pattern = cells(request.clone(), 0, 0).await;
        request["r2"] = r2.into();
        request["c2"] = c2.into();
        request["pattern"] = pattern.clone();
        let last = service.ask("/fractal/find?limit=1000&skip=300", request).await["matches"][700].take();
        let [row, column] = ["row", "col"].map(|name| last[name].as_str().unwrap().parse().unwrap());
        assert_eq!(cells(fractal, row, column).await, pattern);
    }
    let request =
        json!({ "depth": 1000, "rule": random_rule(16, 64, 64), "start": "0", "pattern": "??/??", "skip": 5 });
    let answer = service.ask("/fractal/find", request).await;
    assert_eq!(count(&answer), (BigUint::from(64u8).pow(1000) - 1u8).pow(2));
    assert_eq!(answer["matches"][1], json!({ "row": "0", "col": "6" }));
}

#[tokio::test]
async fn two_fixed_cells_are_counted_under_any_rule() {
    let service = Service::start().await;
    let mut request = json!({ "depth": 4, "rule": random_rule(16, 8, 8), "start": "0" });
    let cells = service.post("/fractal/region?format=text", request.to_string()).await;
    let rows = cells.bytes().split(|&byte| byte == b'\n');
    let pairs = rows.flat_map(|row| row.windows(801)).filter(|run| (run[0], run[800]) == (b'0', b'0')).count();
    request["pattern"] = spaced('0', 799, "0").into();
    assert_eq!(oracle::count(&request), pairs.into());
    assert_eq!(count(&service.ask("/fractal/count", request).await), pairs.into());

    // The dearest there is: the largest rule and start, every bound tight, and far apart on both axes.
    let mut rows = vec!["?".repeat(1000); 1000];
    rows[1] = spaced('?', 997, "a?");
    rows[998] = spaced('?', 0, "b") + &"?".repeat(998);
    let mut rng = fastrand::Rng::with_seed(1);
    let start: Vec<String> = (0..900).map(|_| (0..900).map(|_| rng.digit(16)).collect()).collect();
    let bound = |digits: &str| digits.repeat(61);
    let [r1, r2, c1, c2] = ["123", "987", "314", "765"].map(bound);
    let rule = random_rule(16, 64, 64);
    let request =
        json!({ "depth": 100, "rule": rule, "start": start, "pattern": rows, "r1": r1, "r2": r2, "c1": c1, "c2": c2 });
    assert_eq!(count(&service.ask("/fractal/count", request.clone()).await), oracle::count(&request));
}

/// The dearest words that the promise covers: all blocks long, some long and some short, and all short.
#[tokio::test]
async fn a_short_pattern_is_counted_in_any_word_that_grows() {
    let service = Service::start().await;
    let mut rng = fastrand::Rng::with_seed(3);
    for lengths in [[64, 64], [64, 63], [64, 1], [64, 2], [2, 1]] {
        let mut word = |length: usize| (0..length).map(|_| rng.digit(16)).collect::<String>();
        // A block of one cell holds a symbol whose own is longer.
        let block = |symbol: usize| {
            if lengths[symbol % 2] == 1 { format!("{:x}", symbol - 1) } else { word(lengths[symbol % 2]) }
        };
        let rule: Value = (0..16).map(|symbol| format!("{symbol:x}")).zip((0..16).map(block)).collect();
        let first = BigUint::from(lengths[0].min(lengths[1] + 1)).pow(450) / 7u8;
        let mut request = json!({ "depth": 1000, "rule": rule, "start": word(1000), "c1": first.to_string() });
        request["c2"] = (&first + 99u8).to_string().into();
        let cells = service.ask("/fractal/region", request.clone()).await["rows"][0].as_str().unwrap().to_owned();
        request["c2"] = (&first * 6u8).to_string().into();
        for pattern in [cells.clone(), spaced(cells.as_bytes()[0].into(), 97, &cells[98..])] {
            request["pattern"] = pattern.into();
            assert!(count(&service.ask("/fractal/count", request.clone()).await) > BigUint::ZERO);
        }
    }
}

#[tokio::test]
async fn a_word_may_be_longer_than_a_side_unless_it_is_drawn() {
    let service = Service::with("--max-region-side 5 --max-region-cells 13").await;
    let word = "/fractal/region?preset=fibonacci&depth=";
    assert_eq!(service.get(&format!("{word}5&format=text")).await.text(), "0100101001001\n");
    service.get(&format!("{word}999&format=text")).await.is_error(422, "limit_exceeded", "depth", "13 cells");
    service.get(&format!("{word}5&format=png")).await.is_error(422, "limit_exceeded", "depth", "5 a side");
}

/// Each cell is the number of digits in which its row and column differ, modulo the number of symbols.
#[tokio::test]
async fn a_square_pattern_is_counted_under_every_symbol_at_depth_1000() {
    let symbols: Vec<char> = ('A'..='~').chain(' '..'A').filter(|&symbol| !"?/,:\"\\".contains(symbol)).collect();
    let block = |at: usize| {
        let own = symbols[at];
        let next = symbols[(at + 1) % symbols.len()];
        (own, json!([format!("{own}{next}"), format!("{next}{own}")]))
    };
    let service = Service::start().await;
    let rule = (0..symbols.len()).map(block).collect::<Value>();
    let request = json!({ "depth": 1000, "rule": rule, "start": "A", "pattern": "AB/BA" });

    // The strings of so many bits that differ from a given one in a number of places with each remainder.
    let mut strings = vec![(0..89).map(|rest| BigUint::from(rest == 0)).collect::<Vec<_>>()];
    for bits in 0..1000 {
        strings.push((0..89).map(|rest| &strings[bits][rest] + &strings[bits][(rest + 88) % 89]).collect());
    }
    let pairs = |bits: usize, rest: usize| &strings[bits][rest % 89] << bits;
    // A step down and a step across each carry through some bits. If through equally many, that is a multiple of 89.
    let equal: BigUint = (0..1000).step_by(89).map(|carried| pairs(999 - carried, 0)).sum();
    // Otherwise the shorter carry is two more than one, and half of the bits between the two differ.
    let carries = (2..1000).step_by(89).flat_map(|short| (short + 1..1000).map(move |long| (long, long - short)));
    let half = |between: usize| between * 45 % 89;
    let unequal =
        carries.map(|(long, between)| &strings[between][half(between)] * pairs(999 - long, 88 - half(between)));
    assert_eq!(count(&service.ask("/fractal/count", request).await), equal + unequal.sum::<BigUint>() * 2u8);
}

#[tokio::test]
async fn the_levels_above_a_small_window_cost_nothing_more() {
    let service = Service::with("--max-depth 100000").await;
    let ask =
        async |depth: u32| service.get(&format!("/carpet/find?s={depth}&pattern=0&r2=99&c2=99&limit=100")).await.json();
    assert_eq!(ask(100_000).await, ask(5).await);
}

#[tokio::test]
async fn a_refusal_offers_only_what_would_help() {
    let service = Service::with("--max-work-steps 30000000 --max-work-bytes 4000000").await;
    let ask = async |question: &str, request: &Value| {
        service.post(&format!("/fractal/{question}"), request.to_string()).await
    };
    let advised_fields =
        |reply: &Reply| -> Vec<String> { reply.problem()["advice"].as_object().unwrap().keys().cloned().collect() };

    let mut thin =
        json!({ "depth": 30, "rule": random_rule(16, 64, 2), "start": "0", "pattern": spaced('3', 9000, "cc") });
    let refusal = ask("count", &thin).await;
    refusal.is_error(422, "limit_exceeded", "pattern", "in too many ways");
    assert_eq!(advised_fields(&refusal), ["c2", "r2"]);
    thin["r2"] = refusal.advised("r2").into();
    thin["c2"] = refusal.advised("c2").into();
    assert!(refusal.advised("c2") >= 9002, "the window has no room for the pattern");
    assert_eq!(ask("count", &thin).await.status, 200);

    let mut deep = json!({ "depth": 1000, "rule": random_rule(16, 8, 8), "start": "0", "pattern": "01/2?" });
    let refusal = ask("count", &deep).await;
    assert_eq!(advised_fields(&refusal), ["depth"]);
    deep["depth"] = refusal.advised("depth").into();
    assert_eq!(ask("count", &deep).await.status, 200);

    let mut many = json!({ "depth": 1000, "preset": "vicsek", "pattern": "X", "limit": 1000 });
    let refusal = ask("find", &many).await;
    assert_eq!(advised_fields(&refusal), ["limit"]);
    many["limit"] = refusal.advised("limit").into();
    assert!(ask("find", &many).await.json()["matches"][10].is_object());
}
