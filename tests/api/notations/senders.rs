//! The third law: however a request is put into a URL, it gets the answer that its JSON gets, or a 422.

use fastrand::Rng;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::printers::{Rule, Setting, pick, plain};
use super::{ALPHABETS, l_system, random_grid, random_shape};
use crate::support::Service;

const CASES: u64 = 1200;

/// The characters that a sender escapes, and how it writes a space. Each also escapes `#`, `&` and `%`.
struct Sender {
    name: &'static str,
    escapes: &'static AsciiSet,
    space: &'static str,
}

fn all_but(bare: &[u8]) -> &'static AsciiSet {
    Box::leak(bare.iter().fold(NON_ALPHANUMERIC.remove(b' '), |set, &byte| set.remove(byte)).into())
}

fn only(escaped: &[u8]) -> &'static AsciiSet {
    Box::leak(escaped.iter().fold(CONTROLS.add(b'#').add(b'&').add(b'%'), |set, &byte| set.add(byte)).into())
}

fn senders() -> [Sender; 7] {
    [
        Sender { name: "encodeURIComponent", escapes: all_but(b"-_.!~*'()"), space: "%20" },
        Sender { name: "Python's requests", escapes: all_but(b"-_.~"), space: "+" },
        Sender { name: "URLSearchParams", escapes: all_but(b"-_.*"), space: "+" },
        Sender { name: "axios", escapes: all_but(b"-_.!~*'():$,[]"), space: "+" },
        Sender { name: "an address bar", escapes: only(b"\"'<>"), space: "%20" },
        Sender { name: "a person", escapes: only(b""), space: "%20" },
        Sender { name: "a person who escapes pluses", escapes: only(b"+"), space: "+" },
    ]
}

impl Sender {
    fn form(&self, fields: &Map<String, Value>) -> String {
        let pair = |(name, value): (&String, &Value)| {
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            format!("{name}={}", utf8_percent_encode(&text, self.escapes).to_string().replace(' ', self.space))
        };
        fields.iter().map(pair).collect::<Vec<_>>().join("&")
    }
}

/// A question, and fields in which pluses and spaces abound. Each value is text, as it is in a URL.
fn random_request(rng: &mut Rng) -> (&'static str, Value) {
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    if rng.bool() {
        let system = l_system::random(rng);
        let mut fields = if rng.u8(..4) == 0 {
            json!({ "lsystem": l_system::print_whole(rng, &system) })
        } else {
            json!({ "rule": l_system::print_rule(rng, &system.rule), "start": l_system::spaced(rng, &system.start) })
        };
        fields["depth"] = 2.into();
        if rng.bool() {
            return ("region", fields);
        }
        fields["angle"] = pick(rng, &["60", "+90", "2.25E+01", " 45"]).into();
        fields["turtle"] = pick(rng, &["X:draw", "X: draw, Y: move", "+:right,-:left", "+ = right"]).into();
        return ("curve", fields);
    }
    let symbols = pick(rng, &ALPHABETS);
    let setting = Setting { symbols, is_solid: false };
    let shape = random_shape(rng, false);
    let rule: Rule = symbols.chars().map(|key| (key, random_grid(rng, symbols, shape))).collect();
    let grids = [[1, shape[1].min(2), 2], [1, 1, 2]].map(|shape| random_grid(rng, symbols, shape));
    let mut fields =
        json!({ "depth": 2, "rule": text(setting.rule(rng, &rule)), "start": text(setting.grid(rng, &grids[0])) });
    match rng.u8(..3) {
        0 => fields["pattern"] = text(setting.grid(rng, &grids[1])).into(),
        1 => fields["weights"] = format!("{}:{}", plain(&grids[1]), pick(rng, &["+2", " 2", "1e3+1"])).into(),
        _ => {
            fields["symbols"] = format!("{}:{}", &symbols[..1], pick(rng, &["+", " ", " +", " o"])).into();
            return ("region", fields);
        }
    }
    ("count", fields)
}

#[tokio::test]
async fn a_request_in_a_url_gets_the_answer_of_its_json_or_is_refused() {
    let service = Service::start().await;
    let senders = senders();
    let mut answered = [0; 7];
    for seed in 0..CASES {
        let (question, fields) = random_request(&mut Rng::with_seed(seed));
        let path = format!("/fractal/{question}");
        let truth = service.post(&path, fields.to_string()).await;
        if truth.status != 200 {
            continue;
        }
        for (sender, answered) in senders.iter().zip(&mut answered) {
            let form = sender.form(fields.as_object().unwrap());
            let reply = service.post(&path, form.clone()).await;
            if reply.status == 200 || sender.name == "encodeURIComponent" {
                assert_eq!(reply.text(), truth.text(), "{fields} from {} as {form}", sender.name);
                *answered += 1;
            } else {
                assert_eq!(reply.problem()["code"], "invalid_value", "{fields} from {}", sender.name);
            }
        }
    }
    // A service that refused every bare plus would keep the law too.
    let [all, requests, ..] = answered;
    assert!(
        all > CASES * 7 / 10 && requests > all * 6 / 10 && answered.iter().all(|&each| each > all / 5),
        "{answered:?}"
    );
}
