//! Unequal blocks, every symbol, large blocks and a rule for each step, against published answers and built grids.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Picture, Reply, Service, drawing, rule_over, symbols};
use crate::surveys::floats;

type Rows = Vec<String>;

#[tokio::test]
async fn published_answers() {
    let service = Service::start().await;
    let cases = [
        // ICPC World Finals 2012, Fibonacci Words: the last sample.
        ("count?rule=0:1,1:10&start=0&depth=96&pattern=10110101101101", "count", "7540113804746346428"),
        // AtCoder ABC115 D: the last sample.
        (
            "count?rule=L:BLPLB,B:B,P:P&start=L&symbols=L:P&depth=50&c2=4321098765432108&pattern=P",
            "count",
            "2160549382716056",
        ),
        // A Sturmian word has n + 1 factors of length n, and the tribonacci word, an Arnoux-Rauzy word, has 2n + 1.
        ("census?preset=fibonacci&depth=1000&width=1000&limit=0", "distinct", "1001"),
        ("census?preset=tribonacci&depth=1000&width=1000&limit=0", "distinct", "2001"),
    ];
    for (path, member, answer) in cases {
        assert_eq!(service.get(&format!("/fractal/{path}")).await.json()[member], answer, "{path}");
    }
}

/// A fractal as it is sent, and its grid at each depth, built a cell at a time.
struct Built<'a> {
    service: &'a Service,
    fields: Value,
    grids: Vec<Rows>,
    alphabet: Vec<char>,
}

impl<'a> Built<'a> {
    /// `fields` has a depth and a start, and `rules` spells out the rest of it.
    fn new(service: &'a Service, fields: Value, rules: &[Value]) -> Self {
        let rows = |grid: &Value| grid.as_str().unwrap().split('/').map(String::from).collect::<Rows>();
        let mut grids = vec![rows(&fields["start"])];
        for (rule, _) in rules.iter().cycle().zip(0..fields["depth"].as_u64().unwrap()) {
            let grow = |row: &String| {
                let blocks: Vec<_> = row.chars().map(|cell| rows(&rule[cell.to_string()])).collect();
                (0..blocks[0].len()).map(|line| blocks.iter().map(|block| &*block[line]).collect()).collect::<Rows>()
            };
            grids.push(grids.last().unwrap().iter().flat_map(grow).collect());
        }
        let name = |cell: char| fields["symbols"][cell.to_string()].as_str().map_or(cell, |name| name.parse().unwrap());
        grids.iter_mut().flatten().for_each(|row| *row = row.chars().map(name).collect());
        let keys = rules.iter().flat_map(|rule| rule.as_object().unwrap().keys());
        let mut alphabet: Vec<_> = keys.map(|key| name(key.parse().unwrap())).collect();
        alphabet.sort_by_key(|&name| (!" .".contains(name), name));
        alphabet.dedup();
        Self { service, fields, grids, alphabet }
    }

    fn places(&self, rows: &[String]) -> Vec<u8> {
        let place = |cell| self.alphabet.iter().position(|&name| name == cell).unwrap().try_into().unwrap();
        rows.concat().chars().map(place).collect()
    }

    async fn ask(&self, question: &str, more: &Value) -> Reply {
        let mut fields = self.fields.clone();
        fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.service.post(&format!("/fractal/{question}"), fields.to_string()).await
    }

    /// Asks every question in every format, in a window that touches no edge that it need not.
    async fn check(&self) {
        let grid = self.grids.last().unwrap();
        let inner = |length: usize| (length / 7, (length * 5 / 7).clamp(1, 200));
        let (top, height) = inner(grid.len());
        let (left, width) = inner(grid[0].len());
        let window = format!("r1={top}&r2={}&c1={left}&c2={}", top + height - 1, left + width - 1);
        let seen = cut(grid, [top, left], [height, width]);
        let size = [height.min(2), 3];
        let mut pattern = cut(&seen, [height / 2, width / 2], size);
        pattern[0].replace_range(1..2, "?");

        self.region(&window, &seen).await;
        self.search(&window, &seen, [top, left], &pattern).await;
        self.density(&window, &seen, size).await;
        self.census(&window, &seen, size).await;
        // Under many symbols, the recurrence of more than one cell is too long to prove.
        self.series(&if self.alphabet.len() > 16 { cut(&pattern, [0, 0], [1, 1]) } else { pattern }).await;
    }

    async fn region(&self, window: &str, seen: &Rows) {
        let ask = async |format| self.ask(&format!("region?{window}&format={format}"), &json!({})).await;
        assert_eq!(ask("json").await.json(), json!({ "height": seen.len(), "width": seen[0].len(), "rows": seen }));
        assert_eq!(ask("text").await.text(), lines(seen.iter().cloned()));
        assert_eq!(ask("npy").await.bytes()[128..], self.places(seen));
        let picture = Picture::decode(ask("png").await.bytes());
        assert_eq!(picture.pixels, self.places(seen));
        let mut colours: Vec<_> = picture.palette.chunks(3).collect();
        colours.sort_unstable();
        colours.dedup();
        assert_eq!(colours.len(), self.alphabet.len());
        assert_eq!(drawing::describe(&ask("svg").await.text())["rows"], json!(seen));
    }

    async fn search(&self, window: &str, seen: &Rows, [top, left]: [usize; 2], pattern: &Rows) {
        let ask = async |question| self.ask(&format!("{question}&{window}"), &json!({ "pattern": pattern })).await;
        let found = matches(seen, pattern);
        let count = found.len().to_string();
        assert_eq!(ask("count?format=json").await.json(), json!({ "count": count }));
        assert_eq!(ask("count?format=text").await.text(), format!("{count}\n"));
        let corners = found.iter().map(|[row, column]| [top + row, left + column].map(|place| place.to_string()));
        let listed: Value = corners.clone().take(10).map(|[row, col]| json!({ "row": row, "col": col })).collect();
        assert_eq!(ask("find?format=json").await.json(), json!({ "count": count, "matches": listed }));
        let later = lines(corners.skip(1).take(50).map(|corner| corner.join(" ")));
        assert_eq!(ask("find?format=text&skip=1&limit=50").await.text(), later);
    }

    async fn density(&self, window: &str, seen: &Rows, [height, width]: [usize; 2]) {
        let of = &seen[0][..1];
        let fields = json!({ "height": height, "width": width, "of": of });
        let ask = async |format| self.ask(&format!("density?{window}&format={format}"), &fields).await;
        let tally = |at: usize| {
            let corner = |row, column| [row * seen.len() / height, column * seen[0].len() / width];
            let near = corner(at / width, at % width);
            let far = corner(at / width + 1, at % width + 1);
            let cells = cut(seen, near, [far[0] - near[0], far[1] - near[1]]).concat();
            [cells.matches(of).count(), cells.len()].map(|count| f64::from(u32::try_from(count).unwrap()))
        };
        let boxes: Vec<_> = (0..height * width).map(tally).collect();
        let counts: Vec<Rows> =
            boxes.chunks(width).map(|row| row.iter().map(|[count, _]| count.to_string()).collect()).collect();
        assert_eq!(ask("json").await.json()["counts"], json!(counts));
        assert_eq!(ask("text").await.text(), lines(counts.iter().map(|row| row.join(" "))));
        let shares = floats(&ask("npy").await, &format!("{height}, {width}"));
        let steps = Picture::decode(ask("png&shade=absolute").await.bytes()).pixels;
        assert_eq!([shares.len(), steps.len()], [boxes.len(); 2]);
        for (([count, cells], share), step) in boxes.into_iter().zip(shares).zip(steps) {
            assert!((share * cells - count).abs() <= count * 1e-6, "{share} for {count} of {cells}");
            assert!((f64::from(step) - 255.0 * count / cells).abs() <= 1.0, "{step} for {count} of {cells}");
        }
    }

    async fn census(&self, window: &str, seen: &Rows, size: [usize; 2]) {
        let fields = json!({ "height": size[0], "width": size[1], "limit": 30 });
        let ask = async |format| self.ask(&format!("census?{window}&format={format}"), &fields).await;
        let mut counts = BTreeMap::<Rows, usize>::new();
        corners(seen, size).for_each(|corner| *counts.entry(cut(seen, corner, size)).or_default() += 1);
        let mut order: Vec<_> = counts.iter().collect();
        order.sort_by_key(|&(rows, count)| (Reverse(count), self.places(rows)));
        order.truncate(30);
        let listed: Value =
            order.iter().map(|(rows, count)| json!({ "rows": rows, "count": count.to_string() })).collect();
        assert_eq!(ask("json").await.json(), json!({ "distinct": counts.len().to_string(), "patterns": listed }));
        let text = lines(order.iter().map(|(rows, count)| format!("{count} {}", rows.join("/"))));
        assert_eq!(ask("text").await.text(), text);
    }

    async fn series(&self, pattern: &Rows) {
        let ask = async |format| self.ask(&format!("series?format={format}"), &json!({ "pattern": pattern })).await;
        let counts: Rows = self.grids.iter().map(|grid| matches(grid, pattern).len().to_string()).collect();
        assert_eq!(ask("json").await.json()["counts"], json!(counts));
        let text = lines(counts.iter().enumerate().map(|(depth, count)| format!("{depth} {count}")));
        assert_eq!(ask("text").await.text(), text);
    }
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| line + "\n").collect()
}

fn cut(grid: &Rows, [top, left]: [usize; 2], [height, width]: [usize; 2]) -> Rows {
    grid[top..top + height].iter().map(|row| row[left..left + width].into()).collect()
}

/// Where a pattern of a size fits, in row-major order.
fn corners(grid: &Rows, [height, width]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    let columns = (grid[0].len() + 1).saturating_sub(width);
    (0..(grid.len() + 1).saturating_sub(height)).flat_map(move |row| (0..columns).map(move |column| [row, column]))
}

fn matches(grid: &Rows, pattern: &Rows) -> Vec<[usize; 2]> {
    let agrees =
        |wanted: &str, cells: &str| wanted.bytes().zip(cells.bytes()).all(|(one, two)| one == b'?' || one == two);
    let is_at =
        |&[top, left]: &[usize; 2]| pattern.iter().zip(&grid[top..]).all(|(row, cells)| agrees(row, &cells[left..]));
    corners(grid, [pattern.len(), pattern[0].len()]).filter(is_at).collect()
}

/// The rule that a mask of `X` and `.` stands for.
fn of_mask(mask: &str) -> Value {
    json!({ "X": mask, ".": mask.replace('X', ".") })
}

async fn check_rule(rule: Value, mut fields: Value) {
    fields["rule"] = rule.clone();
    Built::new(&Service::start().await, fields, &[rule]).check().await;
}

#[tokio::test]
async fn a_word_of_unequal_blocks() {
    check_rule(json!({ "0": "01", "1": "02", "2": "0" }), json!({ "depth": 9, "start": "210" })).await;
    let burger = json!({ "L": "BLPLB", "B": "B", "P": "P" });
    check_rule(burger, json!({ "depth": 6, "start": "L", "symbols": { "L": "P" } })).await;
}

#[tokio::test]
async fn a_plane_of_unequal_blocks() {
    let rule = json!({ "a": "ab/cd", "b": "a/c", "c": "ab", "d": "a" });
    check_rule(rule.clone(), json!({ "depth": 8, "start": "a" })).await;
    check_rule(rule, json!({ "depth": 7, "start": "dcc/baa", "symbols": { "a": ".", "d": "." } })).await;
}

#[tokio::test]
async fn all_89_symbols() {
    let names = symbols();
    assert_eq!(names.len(), 89);
    let rule = rule_over(&mut fastrand::Rng::with_seed(89), &names, |_| [2, 2]);
    check_rule(rule, json!({ "depth": 6, "start": "~ /<&" })).await;
}

#[tokio::test]
async fn large_blocks() {
    let service = Service::start().await;
    let mut rng = fastrand::Rng::with_seed(20);
    for (size, depth, start) in [([1024, 1024], 1, "X"), ([3, 300], 2, "X./XX"), ([1, 1 << 20], 1, ".X")] {
        let mask = rule_over(&mut rng, "X.", |_| size)["X"].take();
        let fields = json!({ "mask": mask, "depth": depth, "start": start });
        Built::new(&service, fields, &[of_mask(mask.as_str().unwrap())]).check().await;
    }
}

#[tokio::test]
async fn a_mask_or_a_rule_for_each_step() {
    let service = Service::start().await;
    let masks = ["XXX/X.X/XXX", "XX/X.", "X.X"];
    Built::new(&service, json!({ "masks": masks, "depth": 5, "start": "XX" }), &masks.map(of_mask)).check().await;
    let rules = [json!({ "a": "xy", "b": "z" }), json!({ "x": "ab", "y": "a", "z": "bba" })];
    let fields = json!({ "rules": rules, "depth": 9, "start": "ab", "symbols": { "z": "x" } });
    Built::new(&service, fields, &rules).check().await;

    let in_query = service.get(r#"/fractal/region?masks=["X.X","XX/X."]&depth=2&format=text"#).await;
    assert_eq!(in_query.text(), "XX..XX\nX...X.\n");
}

#[tokio::test]
async fn what_the_last_rule_writes_needs_a_block_only_if_the_list_repeats() {
    let service = Service::start().await;
    let ask = async |question: &str| {
        let fields = json!({ "rules": [{ "a": "ab", "b": "a" }, { "a": "12", "b": "3" }], "start": "a" });
        service.post(&format!("/fractal/{question}"), fields.to_string()).await
    };
    assert_eq!(ask("region?depth=2&format=text").await.text(), "123\n");
    for question in ["region?depth=3", "series?pattern=a"] {
        ask(question).await.is_error(422, "invalid_value", "rules", "'1' in item 1, but item 0, which follows it as");
    }
}

#[tokio::test]
async fn blocks_that_do_not_fit_are_refused_with_two_symbols() {
    let service = Service::start().await;
    let cases = [
        ("rule=a:ab/ab,b:a&start=a", "rule", "'a' and 'b' come to share a row"),
        ("rule=0:01,1:0&start=0/1", "rule", "'0' and '1' come to share a column"),
        ("preset=fibonacci&start=0/1", "preset", "equally wide, but they are 2 and 1"),
        // These two meet only at depth 2.
        ("rule=a:bc,b:d,c:e,d:d/d,e:e&start=a", "rule", "'d' and 'e' come to share a row"),
        (
            r#"rules=[{"a":"xy"},{"x":"a/a","y":"a"}]&start=a"#,
            "rules",
            "in item 1 that do not fit together: 'x' and 'y'",
        ),
    ];
    for (fields, field, cause) in cases {
        service.post("/fractal/count?depth=5&pattern=?", fields).await.is_error(422, "invalid_value", field, cause);
    }
    let apart = service.get("/fractal/region?rule=a:aa,b:b/b&start=a&depth=2&format=text").await;
    assert_eq!(apart.text(), "aaaa\n");
}

#[tokio::test]
async fn wrong_and_excessive_definitions() {
    let service = Service::start().await;
    let ask = async |fields: &Value| service.post("/fractal/count?depth=3&pattern=?", fields.to_string()).await;
    let invalid = [
        (json!({ "rule": { "0": "01", "1": "0/11" }, "start": "0" }), "rule", r#"at the key "1""#),
        (json!({ "masks": [] }), "masks", "is empty"),
        (json!({ "masks": "X./XX" }), "masks", "must be a list"),
        (json!({ "masks": ["X./XX", "X./X"] }), "masks", "in item 1"),
        (json!({ "masks": ["X.", "#."] }), "masks", "both 'X' and '#' as its filled symbol"),
        (json!({ "masks": ["XX", "#."] }), "masks", "both 'X' and '#' as its filled symbol"),
        (json!({ "rules": ["F:F+X,X:null", "F:F,X:X"], "start": "F" }), "rules", r#""null", which looks like a word"#),
        (json!({ "masks": ["X.", "X0"] }), "masks", "both '.' and '0' as its blank"),
        (json!({ "masks": ["X."], "mask": "X." }), "masks", "exactly one of"),
        (json!({ "rules": ["a:aa"] }), "start", "missing"),
        (json!({ "rules": ["a:ab", "a:aa"], "start": "a" }), "rules", "'b' in item 0, but item 1 has no block"),
        (json!({ "rules": ["a:bb", "b:aa"], "start": "b" }), "rules", "the start's 'b', but not in item 0"),
    ];
    for (fields, field, cause) in invalid {
        ask(&fields).await.is_error(422, "invalid_value", field, cause);
    }
    assert_eq!(ask(&json!({ "masks": vec!["X."; 1000] })).await.json()["count"], "8");
    ask(&json!({ "masks": vec!["X."; 1001] })).await.is_error(422, "limit_exceeded", "masks", "limit is 1000");
    ask(&json!({ "mask": "X".repeat((1 << 20) + 1) })).await.is_error(
        422,
        "limit_exceeded",
        "mask",
        "limit is 1048576",
    );
}

#[tokio::test]
async fn a_series_without_a_depth_counts_until_its_recurrence_holds() {
    let service = Service::start().await;
    let answer = service.get("/fractal/series?preset=fibonacci&pattern=1").await.json();
    assert_eq!(answer["recurrence"], json!({ "coefficients": ["1", "1"], "from": 2 }));
    assert_eq!(answer["counts"], json!(["0", "1", "1"]));
    assert_eq!(service.get("/cantor/series?pattern=X...X").await.json()["counts"], json!(["0", "0", "4", "16"]));
    let text = service.get("/fractal/series?preset=fibonacci&pattern=1&format=text").await;
    text.is_error(422, "invalid_value", "depth", "missing");
}

#[tokio::test]
async fn a_census_of_one_row_needs_no_height() {
    let service = Service::start().await;
    let ask = async |query: &str| service.get(&format!("/fractal/census?width=2&format=text&{query}")).await;
    assert_eq!(ask("preset=fibonacci&depth=4").await.text(), "3 01\n3 10\n1 00\n");
    assert_eq!(ask("preset=thue-morse&depth=2&r1=1&r2=1").await.text(), "1 00\n1 01\n1 10\n");
    ask("preset=thue-morse&depth=2&r2=1").await.is_error(422, "invalid_value", "height", "missing");
}
