//! The service says what kind of text was pasted, and the page asks for whatever that leaves open.

use super::driver::Browser;
use super::user::BACKSPACE;
use crate::support::Service;

pub const HILBERT: &str =
    "Alphabet : A, B\nConstants : F + −\nAxiom : A\nProduction rules:\nA → +BF−AFA−FB+\nB → −AF+BFB+FA−";

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_curve_with_no_angle_asks_for_one() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    browser.unfold("rule").await;
    for (text, angle, steps) in [(HILBERT, "90", "4,095 steps"), ("Start: F\nRules: F → +F−−F+", "45", "2,048 steps")]
    {
        browser.paste("#rule-text", text).await;
        assert_eq!(browser.text("#rule-text-error").await, "", "{text}");
        assert!(browser.text("#angle-error").await.starts_with("Give the angle"));
        browser.press("#stage .awaited button").await;
        assert_eq!(browser.focused().await, "angle");
        browser.fill("#angle", angle).await;
        assert!(browser.text("#coordinates").await.starts_with(steps) && !browser.is_shown("#stage .awaited").await);
    }

    // The labelled lines stand until their fields are typed into, and again once the lines change.
    browser.paste("#rule-text", "axiom: F\nF -> F+F\nn = 3\nheading: 180\nangle: 90").await;
    assert!(browser.text("#coordinates").await.starts_with("8 steps"));
    browser.fill("#point", "2").await;
    assert_eq!(browser.text("#coordinates").await, "x = -1, y = -1");
    browser.fill("#angle", "180").await;
    assert_eq!(browser.text("#coordinates").await, "x = 0, y = 0");
    browser.type_into("#rule-text", &format!("{BACKSPACE}{BACKSPACE}0")).await;
    browser.settle().await;
    assert_eq!([browser.text("#coordinates").await, browser.value("#angle").await], ["x = -2, y = 0", ""]);
    browser.press("#auto").await;
    assert_eq!(browser.string("$('#depth').placeholder").await, "auto: 13");
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_text_in_doubt_offers_its_meanings_and_a_comment_or_a_name_is_understood() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    browser.unfold("rule").await;
    for (button, is_solid) in [(1, false), (2, true)] {
        browser.paste("#rule-text", "1,0,1\n\n0,1,0\n\n1,0,1").await;
        assert!(browser.text("#rule-text-error").await.contains("Which"));
        assert_eq!(browser.text("#meanings").await, "A flat gridA solid of 3 layers");
        browser.press(&format!("#meanings :nth-child({button})")).await;
        assert!(browser.text("#rule-text-error").await.is_empty() && browser.is_shown("#view-body").await == is_solid);
    }
    browser.paste_rule("# n=3\n1,0,1\n0,1,0\n1,0,1", 2).await;
    browser.assert_shows_whole(&service, "/fractal/region?mask=101/010/101&depth=2").await;

    // A name that is pasted chooses its preset. One that is typed may still grow into another, and so stays a text.
    browser.paste("#rule-text", "squiral\n").await;
    assert_eq!(browser.value("#fractal").await, "squiral");
    browser.fill("#rule-text", "Thue-Morse-word").await;
    assert!(browser.text("#letters").await.starts_with("In view: 0110100110010110"));
    browser.finish(true).await;
}
