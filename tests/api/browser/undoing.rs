//! What is typed is the state, so Undo, Redo, the browser's history and a reload lose none of it.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::driver::Browser;
use super::user::{BACKSPACE, CONTROL, END};
use crate::support::Service;

const OWN: &str = "#v=2&fractal=rule&rule=A:AB/BC,B:BC/CA,C:CA/AB&start=A";
const OWN_TEXT: &str = "A:AB/BC\nB:BC/CA\nC:CA/AB\nstart:A";
/// One cell short.
const WRONG: &str = "A:AB/BA,B:BA/A";
const CELL: &str = ".symbol:nth-child(2) .cells button";

impl Browser {
    /// The chosen fractal, and the rule's text.
    async fn rule(&self) -> [String; 2] {
        [self.value("#fractal").await, self.value("#rule-text").await.trim().to_owned()]
    }

    async fn edit(&self, link: &str) {
        self.explore(link).await;
        self.unfold_all().await;
    }

    async fn assert_has_wrong_text(&self) {
        assert_eq!(self.rule().await, ["rule", WRONG]);
        assert!(self.text("#rule-text-error").await.contains("ragged"));
    }
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn undo_and_redo_reach_a_wrong_text() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.edit("").await;
    browser.fill("#rule-text", "0:00/0").await;
    browser.choose("vicsek").await;
    browser.fill("#rule-text", WRONG).await;
    for button in ["#undo", "#undo", "#redo", "#redo"] {
        browser.press(button).await;
    }
    browser.assert_has_wrong_text().await;

    // Undo takes back the last thing done, and something new does not drop what was undone.
    browser.press("#deeper").await;
    browser.press("#undo").await;
    assert_eq!(browser.value("#depth").await, "");
    browser.assert_has_wrong_text().await;
    browser.press("#undo").await;
    browser.press("#gallery button").await;
    browser.press("#undo").await;
    assert_eq!([browser.value("#fractal").await, browser.value("#pattern").await], ["vicsek", ""]);
    browser.press("#undo").await;
    browser.assert_has_wrong_text().await;
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn back_forward_and_links_keep_what_was_typed() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.edit("").await;
    browser.press(CELL).await;
    browser.choose("vicsek").await;
    browser.press(CELL).await;
    browser.fill("#rule-text", WRONG).await;
    for way in ["back", "back", "forward", "forward"] {
        browser.go(way).await;
    }
    browser.assert_has_wrong_text().await;

    browser.edit("").await;
    browser.fill("#rule-text", "0:01,1:10").await;
    browser.run(&format!("location.hash = '{OWN}'")).await;
    browser.until("$('#rule-text').value.includes('CA')").await;
    browser.press("#undo").await;
    assert_eq!(browser.rule().await, ["rule", "0:01,1:10"]);

    // On the way to 70 comes a 7 that is right, which must add no entry.
    browser.edit("").await;
    browser.choose("vicsek").await;
    browser.fill("#block-rows", "70").await;
    browser.go("back").await;
    assert_eq!(browser.value("#fractal").await, "carpet");
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_wrong_value_stays_with_its_rule_and_outlasts_a_reload() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.edit("").await;
    browser.press(CELL).await;
    browser.fill("#block-rows", "99").await;
    browser.choose("vicsek").await;
    assert_eq!(browser.value("#block-rows").await, "3");
    browser.press(CELL).await;
    browser.press("#undo").await;
    browser.choose("rule").await;

    browser.fill("#depth", "abc").await;
    browser.fill("#census-rows", "99").await;
    browser.reload().await;
    browser.settle().await;
    browser.unfold_all().await;
    for (field, text) in [("block-rows", "99"), ("depth", "abc"), ("census-rows", "99")] {
        assert_eq!(browser.value(&format!("#{field}")).await, text);
        assert!(browser.text(&format!("#{field}-error")).await.contains("must be a whole number"), "{field}");
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn cells_cannot_be_clicked_under_a_wrong_text_and_the_pages_own_text_is_always_right() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.edit(OWN).await;
    browser.type_into("#rule-text", &format!("{CONTROL}{END}")).await;
    browser.type_into("#rule-text", "z").await;
    assert!(browser.text("#rule-help").await.contains("once the text is right"));
    assert_eq!(browser.run("return [$('#symbols').inert, $('#start').inert]").await, serde_json::json!([true, true]));
    browser.type_into("#rule-text", BACKSPACE).await;
    assert_eq!(browser.rule().await, ["rule", OWN_TEXT]);

    for (name, shown) in [(";", ";"), (" ", "␣")] {
        browser.type_into(".symbol:nth-child(2) input", name).await;
        browser.type_into("#rule-text", &format!("q{BACKSPACE}")).await;
        assert_eq!([browser.text("#rule-text-error").await, browser.text("#view-error").await], ["", ""]);
        assert_eq!(browser.rule().await, ["rule", &OWN_TEXT.replace('B', name)]);
        assert_eq!([browser.value(".symbol:nth-child(2) input").await, browser.text(CELL).await], [shown; 2]);
    }
    browser.type_into(".symbol input", "C").await;
    assert_eq!(browser.text("#symbols-error").await, "There is already a symbol “C”.");
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn typing_on_is_one_step_and_the_keys_reach_every_field() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.edit("#v=2&fractal=vicsek").await;
    browser.fill("#block-rows", "70").await;
    browser.type_into("#block-rows", &format!("{CONTROL}z")).await;
    assert_eq!([browser.value("#block-rows").await, browser.value("#fractal").await], ["3", "vicsek"]);
    assert_eq!(browser.string("$('#undo').ariaDisabled").await, "true");

    browser.type_into("#pattern", &format!("XXX{BACKSPACE}{BACKSPACE}..")).await;
    for (key, text) in [("z", "X"), ("z", "XXX"), ("z", ""), ("y", "XXX")] {
        browser.type_into("#pattern", &format!("{CONTROL}{key}")).await;
        assert_eq!(browser.value("#pattern").await, text);
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn after_any_run_of_actions_every_text_that_was_typed_can_be_reached() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    for seed in 0..2 {
        let mut rng = Rng::with_seed(seed);
        let mut typed = BTreeSet::new();
        browser.edit("").await;
        // How many entries of the browser's history lie before and after the present one.
        let (mut before, mut after) = (0, 0);
        // Texts differ by two characters or more, since one more is typing on.
        for turn in (0..120).step_by(2) {
            let entry = browser.string("history.state.entry").await;
            let action = rng.u8(..12);
            match action {
                0..4 => {
                    let wrong = format!("A:AB/BA,B:BA/{}", "A".repeat(turn + 3));
                    let (field, text) = rng
                        .choice([
                            ("rule-text", wrong),
                            ("rule-text", format!("a:{}b,b:a", "a".repeat(turn + 1))),
                            ("depth", format!("deep {turn}")),
                            ("pattern", "?".repeat(turn + 1)),
                            ("census-columns", (100 + turn).to_string()),
                        ])
                        .unwrap();
                    browser.paste(&format!("#{field}"), &text).await;
                    typed.insert(text);
                }
                4 => {
                    browser
                        .choose(rng.choice(["carpet", "rule", "vicsek", "fibonacci", "menger-sponge"]).unwrap())
                        .await;
                }
                5 => drop(browser.run(&format!("$('{CELL}').click(); $('#deeper').click()")).await),
                6 | 7 => drop(browser.run("$('#undo').click()").await),
                8 => drop(browser.run("$('#redo').click()").await),
                9 if before > 0 => browser.go("back").await,
                10 if after > 0 => browser.go("forward").await,
                _ => {
                    browser.reload().await;
                    browser.settle().await;
                    browser.run("for (const panel of document.querySelectorAll('details')) panel.open = true").await;
                }
            }
            browser.settle().await;
            (before, after) = match action {
                _ if entry == browser.string("history.state.entry").await => (before, after),
                9 => (before - 1, after + 1),
                10 => (before + 1, after - 1),
                _ => (before + 1, 0),
            };
        }
        let walk = "while ($('#redo').ariaDisabled === 'false') $('#redo').click(); \
            const seen = () => [...document.querySelectorAll('input, textarea')].map((field) => field.value); \
            const texts = seen(); \
            while ($('#undo').ariaDisabled === 'false') { $('#undo').click(); texts.push(...seen()); } \
            return texts";
        let reached: BTreeSet<String> = serde_json::from_value(browser.run(walk).await).unwrap();
        assert!(typed.len() > 10 && typed.is_subset(&reached), "seed {seed} lost {:?}", &typed - &reached);
    }
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn undo_goes_back_past_a_match_in_another_layer() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.edit("#v=3&fractal=menger-sponge&depth=2").await;
    browser.fill("#layer", "4").await;
    browser.paste("#pattern", "XXXX").await;
    browser.press("#next").await;
    assert_eq!(browser.value("#layer").await, "0");
    browser.press("#undo").await;
    assert_eq!(browser.value("#layer").await, "4");
    browser.press("#undo").await;
    assert_eq!(browser.value("#pattern").await, "");
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_reload_keeps_the_last_rule_that_was_right() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.edit(&format!("{OWN}&pattern=AC")).await;
    browser.paste("#rule-text", WRONG).await;
    browser.reload().await;
    browser.unfold_all().await;
    browser.assert_has_wrong_text().await;
    assert_eq!(browser.read("document.querySelectorAll('.symbol').length").await, 3);
    assert_eq!(browser.text("#pattern-error").await, "");
    browser.finish(true).await;
}
