//! A fractal with `then` answers every question as the grid that it builds does.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{Reply, Service};

/// Layers of rows.
type Grid = Vec<Vec<String>>;
type Rule = BTreeMap<char, Grid>;

fn plain(grid: &Grid) -> String {
    grid.iter().map(|rows| rows.join("/")).collect::<Vec<_>>().join("//")
}

fn written(rule: &Rule) -> Value {
    rule.iter().map(|(key, block)| (key.to_string(), plain(block))).collect()
}

/// The blocks must fit together.
fn substitute(grid: &Grid, rule: &Rule) -> Grid {
    let first = |row: &str| &rule[&row.chars().next().unwrap()];
    let line = |row: &str, z: usize, y: usize| row.chars().map(|cell| &*rule[&cell][z][y]).collect::<String>();
    let layer = |rows: &[String], z| {
        rows.iter().flat_map(|row| (0..first(row)[0].len()).map(move |y| line(row, z, y))).collect()
    };
    grid.iter().flat_map(|rows| (0..first(&rows[0]).len()).map(move |z| layer(rows, z))).collect()
}

fn random_grid(rng: &mut Rng, symbols: &str, [layers, rows, columns]: [usize; 3]) -> Grid {
    let mut row = || (0..columns).map(|_| char::from(*rng.choice(symbols.as_bytes()).unwrap())).collect();
    (0..layers).map(|_| (0..rows).map(|_| row()).collect()).collect()
}

/// Blocks of one shape, or for `None` rows of any of these lengths.
fn random_rule(rng: &mut Rng, written: &str, shape: Option<[usize; 3]>, lengths: &[usize]) -> Rule {
    let block = |key| {
        let shape = shape.unwrap_or_else(|| [1, 1, *rng.choice(lengths).unwrap()]);
        (key, random_grid(rng, written, shape))
    };
    "abc".chars().map(block).collect()
}

struct Case {
    prefix: &'static str,
    fields: Value,
    /// What `then` makes of the grid at each depth.
    built: Vec<Grid>,
}

fn random_case(rng: &mut Rng) -> Case {
    let kind = rng.u8(..5);
    let mut shape = |layers| (kind < 2).then(|| [layers, rng.usize(1..3), rng.usize(2..4)]);
    let [of_rule, of_then] = [(); 2].map(|()| shape(1 + usize::from(kind == 0)));
    let lengths = rng.choice([&[1, 2, 3][..], &[1, 1, 2], &[1], &[0, 2, 3]]).unwrap();
    let rules: Vec<_> =
        (0..rng.choice([1, 1, 2]).unwrap()).map(|_| random_rule(rng, "abc", of_rule, lengths)).collect();
    let then_lengths = rng.choice([&[1, 2, 5][..], &[0, 1, 2]]).unwrap();
    let then = random_rule(rng, "aXY", of_then, then_lengths);
    let start = random_grid(rng, "abc", [1, 1, 2]);
    let mut fields = json!({ "rules": rules.iter().map(written).collect::<Value>(), "then": written(&then), "start": plain(&start) });
    if rules.len() == 1 {
        fields["rule"] = fields.as_object_mut().unwrap().remove("rules").unwrap()[0].take();
    }
    let mut grid = start;
    let mut built = Vec::new();
    for rule in rules.iter().cycle().take(rng.usize(1..30)) {
        built.push(substitute(&grid, &then));
        grid = substitute(&grid, rule);
        if grid[0][0].is_empty() || plain(&grid).len() > 1500 {
            break;
        }
    }
    Case { prefix: if kind == 0 { "solid" } else { "fractal" }, fields, built }
}

async fn ask(service: &Service, prefix: &str, query: &str, fields: &Value) -> Reply {
    service.post(&format!("/{prefix}/{query}"), fields.to_string()).await
}

#[tokio::test]
async fn every_question_agrees_with_the_built_grid() {
    let service = Service::start().await;
    // Past this one's greatest depth, a count with `mod` and a window at the corner take their other methods.
    let shallow = Service::with("--max-depth 3").await;
    let [mut compared, mut proved, mut corners] = [0; 3];
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let Case { prefix, fields, built } = random_case(rng);
        let depth = built.len() - 1;
        let text = plain(&built[depth]);
        if text.is_empty() {
            ask(&service, prefix, &format!("region?depth={depth}"), &fields).await.is_error(
                422,
                "invalid_value",
                "then",
                "is empty",
            );
            continue;
        }
        let as_start = |grid: &Grid| json!({ "rule": "a:aa,X:XX,Y:YY", "start": plain(grid), "depth": 0 });
        let row = &built[depth][0][0];
        let first = rng.usize(..row.len());
        let pattern = &row[first..row.len().min(first + rng.usize(1..4))];
        let window = format!("c1={}", rng.usize(..=first));
        let of = &pattern[..1];
        for query in [
            format!("region?{window}"),
            format!("count?{window}&pattern={pattern}"),
            format!("find?{window}&pattern={pattern}&limit=99"),
            format!("density?{window}&width=1&height=1&of={of}"),
            format!("census?{window}&width=2&height=1&limit=99"),
            format!("complexity?{window}&size=4"),
        ] {
            let expected = ask(&service, prefix, &query, &as_start(&built[depth])).await.text();
            let found = ask(&service, prefix, &format!("{query}&depth={depth}"), &fields).await;
            assert_eq!(found.text(), expected, "{query} of {fields} at {depth}");
        }
        compared += 1;

        let mut counts = Vec::new();
        for grid in &built {
            let count = ask(&service, prefix, &format!("count?pattern={pattern}"), &as_start(grid)).await;
            counts.push(if plain(grid).is_empty() { "0".into() } else { count.json()["count"].take() });
        }
        let series = format!("series?pattern={pattern}&depth={depth}");
        let lines = ask(&service, prefix, &format!("{series}&format=text"), &fields).await.text();
        assert_eq!(lines.lines().map(|line| line.split_once(' ').unwrap().1).collect::<Vec<_>>(), counts, "{fields}");
        let series = ask(&service, prefix, &series, &fields).await;
        // What holds for ever cannot be asked of a word that is empty again and again.
        if series.status != 200 {
            assert!(fields.to_string().contains(r#""""#), "{fields}: {}", series.problem());
            continue;
        }
        assert_eq!(series.json()["counts"], json!(counts), "{pattern} in {fields}");
        let far = ask(&shallow, prefix, &format!("count?pattern={pattern}&depth={depth}&mod=1e9"), &fields).await;
        assert_eq!(far.json()["count"], counts[depth], "{pattern} in {fields} at {depth}");
        proved += 1;
        let last = first.min(3);
        let layer = if prefix == "solid" { "&layer=0" } else { "" };
        let corner =
            ask(&shallow, prefix, &format!("region?depth={depth}&row=0&c2={last}{layer}&format=text"), &fields).await;
        if corner.status == 200 && depth > 3 {
            assert_eq!(corner.text().trim_end(), &row[..=last], "{fields} at {depth}");
            corners += 1;
        }
    }
    assert!(compared > 350 && proved > 320 && corners > 150, "{compared}, {proved}, {corners}");
}

#[tokio::test]
async fn other_fields_speak_of_what_it_writes() {
    let service = Service::start().await;
    let get = async |query: &str| service.get(&format!("/fractal/{query}")).await;
    // Project Euler 230's example.
    let euler = "region?rule=A:B,B:AB&start=A&depth=4&then=A:1415926535,B:8979323846&col=34&format=text";
    assert_eq!(get(euler).await.text(), "9\n");
    assert_eq!(get("region?mask=X./XX&depth=1&then=X:ab,.:bb&symbols=b:-&format=text").await.text(), "a---\na-a-\n");
    assert_eq!(
        get("region?preset=fibonacci&depth=2&then=0:y,1:x&format=npy").await.bytes().last_chunk(),
        Some(&[1, 0, 1])
    );
    // An L-system's constants stay, and a curve walks what is written.
    assert_eq!(get("region?preset=dragon-curve&depth=1&then=X:,Y:[F]&format=text").await.text(), "F+[F]F+\n");
    let walked = get("curve?preset=thue-morse-word&depth=5&then=0:F,1:%2B&angle=60&limit=99").await.json();
    let word = get("region?preset=thue-morse-word&depth=5&symbols=0:F,1:%2B&format=text").await.text();
    assert_eq!(
        service
            .ask("/fractal/curve", json!({ "rule": "F:F", "start": word, "depth": 0, "angle": 60, "limit": 99 }))
            .await,
        walked
    );

    for (query, field, cause) in [
        ("region?preset=fibonacci&depth=2&then=0:a", "then", "has no block for '1'"),
        ("region?rule=s:ab,a:ab,b:a&start=s&depth=0&then=a:0,b:1", "then", "no block for 's'"),
        ("region?preset=fibonacci&depth=2&then=0:a/a,1:b", "then", "do not fit together"),
        ("region?preset=vicsek&depth=2&then=X:ab,.:b", "then", "do not fit together"),
        ("region?preset=vicsek&depth=2&then=X:a,.:", "then", "only a word can erase"),
        ("count?preset=fibonacci&depth=2&then=0:a,1:b&pattern=0", "pattern", "only 'a', 'b'"),
        ("region?preset=fibonacci&depth=2&then=0:a,1:b&symbols=0:x", "symbols", "the symbols are 'a', 'b'"),
        ("curve?preset=dragon-curve&depth=2&then=X:,Y:,F:A", "turtle", "draws or moves"),
    ] {
        get(query).await.is_error(422, "invalid_value", field, cause);
    }
    assert_eq!(get("region?rule=s:ab,a:ab,b:a&start=s&depth=1&then=a:0,b:1&format=text").await.text(), "01\n");
}

#[tokio::test]
async fn the_word_presets_are_the_sequences_of_their_names() {
    let service = Service::start().await;
    // OEIS A010060, A096268 and A020987.
    for (fields, word) in [
        ("preset=thue-morse-word", "0110100110010110"),
        ("preset=period-doubling", "0100010101000100"),
        ("preset=rudin-shapiro", "0001001000011101"),
        ("preset=rudin-shapiro&symbols=0:p,1:m", "pppmppmppppmmmpm"),
        ("preset=rudin-shapiro&symbols=d:2", "0001002000012101"),
    ] {
        let reply = service.get(&format!("/fractal/region?{fields}&depth=4&format=text")).await;
        assert_eq!(reply.text().trim_end(), word, "{fields}");
    }
}
