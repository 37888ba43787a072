//! Three laws of reading, over every notation and every field that takes a grid.
//!
//! 1. What is printed in any notation reads back as itself, or is refused with itself as one reading.
//! 2. Each spelling that a refusal offers has just the meaning that it is offered for.
//! 3. A request in a URL gets the answer that its JSON gets, or is refused. This one is in `senders`.

mod l_system;
mod printers;
mod senders;

use fastrand::Rng;
use serde_json::{Value, json};

use self::printers::{Grid, Rule, Setting, from_plain, pick, plain};
use crate::support::word::words;
use crate::support::{Reply, Service};

const CASES: usize = 2000;
const ALPHABETS: [&str; 10] = ["01", "01", "X.", "ab", "012", "# ", "+-", "a[]", "a;", "F+'"];

fn random_grid(rng: &mut Rng, symbols: &str, [layers, rows, columns]: [usize; 3]) -> Grid {
    let mut row = || (0..columns).map(|_| char::from(pick(rng, symbols.as_bytes()))).collect();
    (0..layers).map(|_| (0..rows).map(|_| row()).collect()).collect()
}

/// It has at least two cells.
fn random_shape(rng: &mut Rng, is_solid: bool) -> [usize; 3] {
    let shape = [if is_solid { rng.usize(1..=3) } else { 1 }, rng.usize(1..=3), rng.usize(1..=4)];
    if shape == [1; 3] { [1, 1, 2] } else { shape }
}

/// One request's fields, but for the one under test.
struct Request<'a> {
    service: &'a Service,
    is_solid: bool,
    field: &'static str,
}

impl Request<'_> {
    async fn send(&self, question: &str, value: &Value, mut others: Value) -> Reply {
        let path = format!("/{}/{question}", if self.is_solid { "solid" } else { "fractal" });
        others[self.field] = value.clone();
        self.service.post(&path, others.to_string()).await
    }

    async fn region(&self, value: &Value, others: Value) -> Result<Grid, Reply> {
        let reply = self.send("region", value, others).await;
        if reply.status != 200 {
            return Err(reply);
        }
        let answer = reply.json();
        Ok(serde_json::from_value(if self.is_solid { answer["layers"].clone() } else { json!([answer["rows"]]) })
            .unwrap())
    }

    /// Checks the first two laws, and says whether `printed` was answered.
    ///
    /// `means` says whether a value is read as what a plain spelling stands for.
    async fn check(
        &self,
        printed: &Value,
        truth: &str,
        means: impl AsyncFn(&Self, &Value, &str) -> Result<bool, Reply>,
    ) -> bool {
        let refusal = match means(self, printed, truth).await {
            Ok(is_right) => {
                assert!(is_right, "{} {printed} is not read as {truth:?}", self.field);
                return true;
            }
            Err(refusal) => refusal,
        };
        let detail = refusal.problem()["detail"].as_str().unwrap().to_owned();
        let Some((_, rest)) = detail.split_once("could mean ") else { panic!("{printed} for {truth:?}: {detail}") };
        refusal.is_error(422, "invalid_value", self.field, "");
        let offers: Vec<_> = rest.split("\"; send").next().unwrap().trim_start_matches('"').split("\" or \"").collect();
        let mut is_offered = false;
        for (index, offer) in offers.iter().enumerate() {
            let sent = if self.field.ends_with('s') { json!([offer]) } else { json!(offer) };
            assert!(!offers[..index].contains(offer), "{detail}");
            assert_eq!(means(self, &sent, offer).await.ok(), Some(true), "{offer:?} in {detail}");
            is_offered |= means(self, &sent, truth).await.is_ok_and(|is_right| is_right);
        }
        assert!(offers.len() > 1 && is_offered, "{printed} for {truth:?}: {detail}");
        false
    }
}

/// Runs `case` on many seeds. A reader that refused everything would keep the laws, so most must be answered.
async fn for_many(fields: &[&'static str], case: impl AsyncFn(&mut Rng, Request<'_>) -> bool) {
    let service = Service::start().await;
    let mut answered = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed as u64);
        let request = Request { service: &service, is_solid: rng.u8(..3) == 0, field: pick(rng, fields) };
        answered += usize::from(case(rng, request).await);
    }
    assert!((CASES * 8 / 10..CASES).contains(&answered), "{answered} of {CASES} were answered");
}

/// A rule over these symbols, whose blocks are one row or two.
fn rule_over(symbols: &str, is_word: bool) -> Value {
    let block = |symbol: char| if is_word { format!("{symbol}{symbol}") } else { format!("{symbol}/{symbol}") };
    symbols.chars().map(|symbol| (symbol.to_string(), block(symbol))).collect()
}

#[tokio::test]
async fn masks() {
    for_many(&["mask", "masks"], async |rng, request| {
        let symbols = pick(rng, &["01", "01", "X.", "# ", "+.", "#0"]);
        let shape = random_shape(rng, request.is_solid);
        let grid = random_grid(rng, symbols, shape);
        // With no solid, the table `0;0` is a plain mask whose solid is `;`.
        let has_solid = plain(&grid).contains(['1', 'X', '#', '+']);
        let symbols = if has_solid { symbols } else { &format!("{symbols};") };
        let setting = Setting { symbols, is_solid: request.is_solid };
        let printed = match setting.grid(rng, &grid) {
            // Rosetta Code prints a space between the cells, blank or not.
            _ if symbols == "# "
                && shape[2] > 1
                && grid[0][0].starts_with('#')
                && grid[0][0].ends_with('#')
                && rng.bool() =>
            {
                let spaced = |row: &String| row.chars().flat_map(|cell| [' ', cell]).skip(1).collect();
                plain(&grid.iter().map(|rows| rows.iter().map(spaced).collect()).collect()).into()
            }
            printed => printed,
        };
        let printed = if request.field == "masks" { json!([printed]) } else { printed };
        // A refusal may offer another character for the blank.
        let shape_of = |text: &str| text.replace(['.', '0', ' '], ".").replace(|cell| !"./".contains(cell), "X");
        let means = async |request: &Request<'_>, value: &Value, truth: &str| {
            Ok(shape_of(&plain(&request.region(value, json!({ "depth": 1 })).await?)) == shape_of(truth))
        };
        request.check(&printed, &plain(&grid), means).await
    })
    .await;
}

#[tokio::test]
async fn starts_and_patterns() {
    for_many(&["start", "pattern"], async |rng, request| {
        let symbols = pick(rng, &ALPHABETS);
        let shape = random_shape(rng, request.is_solid);
        let grid = random_grid(rng, symbols, shape);
        let printed = Setting { symbols, is_solid: request.is_solid }.grid(rng, &grid);
        let rule = rule_over(&format!("{symbols}Z"), rng.bool());
        let means = async |request: &Request<'_>, value: &Value, truth: &str| {
            if request.field == "start" {
                return Ok(plain(&request.region(value, json!({ "depth": 0, "rule": rule })).await?) == truth);
            }
            let reply = request
                .send("count", value, json!({ "depth": 0, "rule": rule, "start": among_near_copies(truth) }))
                .await;
            if reply.status == 200 { Ok(reply.json()["count"] == "1") } else { Err(reply) }
        };
        request.check(&printed, &plain(&grid), means).await
    })
    .await;
}

/// A grid beside its copies that each have one cell changed to `Z`. Only the grid itself occurs in that just once.
fn among_near_copies(truth: &str) -> String {
    let cells = truth.match_indices(|cell| cell != '/').map(|(at, _)| at);
    let mut all = from_plain(truth);
    for copy in cells.map(|at| from_plain(&format!("{}Z{}", &truth[..at], &truth[at + 1..]))) {
        for (row, more) in all.iter_mut().flatten().zip(copy.iter().flatten()) {
            *row = format!("{row}Z{more}");
        }
    }
    plain(&all)
}

#[tokio::test]
async fn rules() {
    for_many(&["rule", "rules"], async |rng, request| {
        let symbols = pick(rng, &ALPHABETS);
        let is_word = rng.bool();
        let shape = random_shape(rng, request.is_solid);
        let mut block = |index| {
            let shape = if is_word { [1, 1, rng.usize(if index == 0 { 2 } else { 1 }..=4)] } else { shape };
            random_grid(rng, symbols, shape)
        };
        let rule: Rule = symbols.chars().enumerate().map(|(index, key)| (key, block(index))).collect();
        let printed = Setting { symbols, is_solid: request.is_solid }.rule(rng, &rule);
        let printed = if request.field == "rules" { json!([printed]) } else { printed };
        let means = async |request: &Request<'_>, value: &Value, truth: &str| {
            for (key, block) in truth.split(',').map(|entry| (&entry[..1], &entry[2..])) {
                // A block whose last cell could be a full stop is offered in quotes.
                let block = block
                    .strip_prefix('\'')
                    .filter(|rest| rest.ends_with(".'"))
                    .map_or(block, |rest| &rest[..rest.len() - 1]);
                if plain(&request.region(value, json!({ "depth": 1, "start": key })).await?) != block {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let truth: Vec<_> = rule.iter().map(|(key, block)| format!("{key}:{}", plain(block))).collect();
        request.check(&printed, &truth.join(","), means).await
    })
    .await;
}

/// An L-system has one reading, so none of these is refused.
#[tokio::test]
async fn l_systems() {
    let service = Service::start().await;
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed as u64);
        let system = l_system::random(rng);
        let rule = l_system::print_rule(rng, &system.rule);
        let start = l_system::spaced(rng, &system.start);
        let mut fields = match rng.u8(..4) {
            0 => json!({ "lsystem": l_system::print_whole(rng, &system) }),
            1 => json!({ "rules": [rule], "start": start }),
            _ => json!({ "rule": rule, "start": start }),
        };
        let built = words(&[system.rule], &system.start, rng.usize(1..=3), usize::MAX);
        fields["depth"] = (built.len() - 1).into();
        let reply = service.post("/fractal/region", fields.to_string()).await;
        assert_eq!(reply.status, 200, "{fields}: {}", reply.problem());
        assert_eq!(reply.json()["rows"][0], *built.last().unwrap(), "{fields}");
    }
}
