//! Undo, Redo and the browser's history, where they meet drafts and the choice of a fractal.

use super::driver::Browser;
use super::user::ENTER;
use crate::support::Service;

const OWN: &str = "#v=2&fractal=rule&rule=A:AB/BC,B:BC/CA,C:CA/AB&start=A";
const OWN_TEXT: &str = "A:AB/BC\nB:BC/CA\nC:CA/AB\nstart:A";
const WRONG: &str = "A:AB/BA,B:BA/A";

impl Browser {
    async fn choose(&self, fractal: &str) {
        let place = format!("[...$('#fractal').options].find(({{ value }}) => value === '{fractal}').id = '{fractal}'");
        self.run(&place).await;
        self.click(&format!("option#{fractal}")).await;
        self.settle().await;
    }

    /// The chosen fractal, and the rule's text.
    async fn rule(&self) -> [String; 2] {
        [self.value("#fractal").await, self.value("#rule-text").await.trim().to_owned()]
    }
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_wrong_text_stays_with_its_rule() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore(OWN).await;
    browser.unfold("rule").await;
    browser.fill("#rule-text", WRONG).await;
    browser.choose("vicsek").await;
    let preset = browser.rule().await;
    assert_ne!(preset[1], WRONG);
    browser.click("#undo").await;
    assert_eq!(browser.rule().await, ["rule", WRONG]);
    browser.click("#redo").await;
    assert_eq!(browser.rule().await, preset);

    // An edit of the preset takes the own rule's place, until it is undone.
    browser.paste("#rule-text", "X:X./.X,.:../..").await;
    assert_eq!(browser.rule().await, ["rule", "X:X./.X,.:../.."]);
    browser.click("#undo").await;
    assert_eq!(browser.rule().await, preset);
    browser.choose("rule").await;
    assert_eq!(browser.rule().await, ["rule", WRONG]);

    // So does a link.
    browser.run("location.hash = '#v=2&fractal=rule&rule=a:aa'").await;
    assert_eq!(browser.rule().await, ["rule", "a:aa\nstart:a"]);
    browser.click("#undo").await;
    assert_eq!(browser.rule().await, ["rule", WRONG]);

    browser.click("#undo").await;
    assert_eq!(browser.rule().await, ["rule", OWN_TEXT]);
    browser.fill("#rule-text", "newer").await;
    browser.click("#redo").await;
    assert_eq!(browser.rule().await, ["rule", "newer"]);
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn what_changes_nothing_leaves_the_own_rule_alone() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore(&format!("{OWN}&depth=30&density=B")).await;
    browser.unfold("rule").await;
    browser.choose("vicsek").await;
    browser.choose("rule").await;
    assert_eq!(browser.value("#density-of").await, "B");
    browser.choose("vicsek").await;
    browser.type_into("#rule-text", ENTER).await;
    assert_eq!(browser.value("#fractal").await, "vicsek");
    // On the way to 70 comes a 7 that is right.
    browser.fill("#block-rows", "70").await;
    browser.settle().await;
    browser.run("return new Promise((done) => (addEventListener('popstate', () => done(null)), history.back()))").await;
    assert_eq!(browser.value("#fractal").await, "vicsek");
    browser.choose("rule").await;
    assert_eq!(browser.value("#rule-text").await, OWN_TEXT);

    browser.click(".symbol .cells button").await;
    let drawn = browser.rule().await;
    browser.click("#density-of option[value=C]").await;
    browser.type_into(".symbol input", "B").await;
    assert_eq!(browser.text("#symbols-error").await, "There is already a symbol “B”.");
    browser.click("#undo").await;
    assert!(browser.text("#symbols-error").await.is_empty() && browser.rule().await == drawn);
    browser.click("#undo").await;
    assert_eq!([browser.value("#rule-text").await, browser.value("#density-of").await], [OWN_TEXT, "C"]);

    browser.type_into(".symbol:nth-child(2) input", ";").await;
    browser.type_into("#rule-text", ENTER).await;
    assert_eq!(browser.text("#rule-text-error").await, "");
    assert_eq!(browser.rule().await, ["rule", &OWN_TEXT.replace('B', ";")]);
    browser.finish(true).await;
}
