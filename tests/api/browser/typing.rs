//! Nothing typed is lost, and it means what it means to the API.

use serde_json::{Value, json};

use super::driver::Browser;
use super::user::DELETE;
use crate::support::Service;

const SHORT_RULE: &str = "A:AB/BA,B:BA/A";

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn each_field_keeps_its_own_text_and_message() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=vicsek&depth=3").await;
    browser.unfold_all().await;
    browser.fill("#rule-text", SHORT_RULE).await;
    browser.fill("#depth", "5000").await;
    browser.fill("#census-rows", DELETE).await;
    browser.fill("#pattern", "X").await;
    browser.click("#zoom-in").await;
    for (field, text, message) in [
        ("rule-text", &*format!("{SHORT_RULE}\n"), "ragged"),
        ("depth", "5000", "to 1,000"),
        ("census-rows", "", "from 1"),
    ] {
        assert_eq!(browser.value(&format!("#{field}")).await, text);
        assert!(browser.text(&format!("#{field}-error")).await.contains(message), "{field}");
    }
    assert!(!browser.is_shown("#results").await);

    // The text waits while another fractal is looked at, and across a reload.
    browser.fill("#depth", "3").await;
    browser.click("option[value=carpet]").await;
    browser.fill("#depth", "3").await;
    assert_eq!([browser.text("#total").await, browser.text("#rule-text-error").await], ["512", ""]);
    browser.reload().await;
    browser.settle().await;
    browser.click("#fractal option[value=rule]").await;
    assert_eq!(browser.value("#rule-text").await, format!("{SHORT_RULE}\n"));

    browser.unfold("rule").await;
    assert!(browser.text("#pattern-panel .awaited").await.starts_with("This waits for the rule to be put right."));
    browser.click("#pattern-panel .awaited button").await;
    assert_eq!(browser.focused().await, "rule-text");
    browser.fill("#rule-text", &format!("{SHORT_RULE}B")).await;
    browser.fill("#pattern", "A").await;
    browser.fill("#depth", "3").await;
    assert!(browser.text("#total").await == "32" && !browser.is_shown("#stage .awaited").await);

    // A centre that was typed before its block is taken once it fits.
    browser.explore("#v=2&depth=1").await;
    browser.fill("#k", "3").await;
    browser.fill("#n", "5").await;
    browser.assert_shows_whole(&service, "/carpet/region?s=1&n=5&k=3").await;
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_colour_and_a_density_follow_their_symbol() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let colours = async || {
        browser.settle().await;
        let card = "(card) => [...card.querySelectorAll('input')].map((input) => input.value).join('')";
        browser.string(&format!("[...document.querySelectorAll('.symbol:not([hidden])')].map({card}).join(' ')")).await
    };
    browser.explore("#v=2&fractal=rule&rule=a:ab/ca,b:bb/bc,c:cc/cc&depth=30&density=b").await;
    browser.unfold("rule").await;
    browser.click(".symbol:nth-child(1) .row button").await;
    assert_eq!(colours().await, "b#1b2433 c#d62828");
    browser.click("#undo").await;
    for (place, colour) in [(1, "#110000"), (2, "#002200"), (3, "#000033")] {
        browser.paint(place, colour).await;
    }
    // Each of the first two is a whole rule on the way to the third.
    for text in ["c:cc/cc", "c:cc/cc,q:qq/qq", "c:cc/cc,b:bb/bc,a:ab/ca"] {
        browser.fill("#rule-text", text).await;
    }
    assert_eq!(colours().await, "c#000033 b#002200 a#110000");
    browser.type_into(".symbol:nth-child(2) input", "z").await;
    assert_eq!([colours().await, browser.value("#density-of").await], ["c#000033 z#002200 a#110000", "z"]);
    browser.click("#undo").await;
    assert_eq!(browser.value("#density-of").await, "b");
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_rule_outlasts_a_reload_and_a_hurried_walk_through_the_history() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=vicsek").await;
    browser.unfold("rule").await;
    let hurry = "for (const place of [1, 3, 7]) $(`.symbol:nth-child(2) .cells button:nth-child(${place})`).click(); \
        return new Promise((done) => { \
          addEventListener('popstate', () => (addEventListener('popstate', () => done(null)), history.forward()), { once: true }); \
          history.back(); \
        })";
    browser.run(hurry).await;
    let drawn = ".:.../.../...\nX:XXX/XXX/XX.\nstart:X";
    assert_eq!(browser.value("#rule-text").await, drawn);

    browser.click("#presets option").await;
    browser.settle().await;
    browser.reload().await;
    browser.settle().await;
    browser.click("#fractal option[value=rule]").await;
    assert_eq!(browser.value("#rule-text").await, drawn);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn pasted_text_means_what_it_means_to_the_api() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=thue-morse&depth=4&pattern=0").await;
    for pattern in [
        "01,10",
        "01 10",
        "0 1\n1 0",
        "\"0\",\"1\"\n\"1\",\"1\"",
        "[[0,1],[1,0]]",
        "0;?\n",
        "01\n0",
        "01/",
        "[\"0\",\"1\"]",
        "[0,1;1,0]",
        "11 ",
    ] {
        browser.paste("#pattern", pattern).await;
        let body = json!({ "preset": "thue-morse", "depth": 4, "pattern": pattern });
        let answer =
            serde_json::from_slice::<Value>(&service.post("/fractal/count", body.to_string()).await.body).unwrap();
        match answer["detail"].as_str() {
            Some(detail) => assert_eq!(browser.text("#pattern-error").await, format!("The {detail}.")),
            None => assert_eq!(browser.text("#total").await, answer["count"], "{pattern}"),
        }
        assert_eq!(browser.is_shown("#results").await, answer["count"].is_string(), "{pattern}");
    }

    browser.click("#clear").await;
    browser.unfold("rule").await;
    for (text, fields) in [
        ("{0:[0,1],1:[1,1]}", "rule=0:01,1:11&start=0"),
        ("start = {1}\n(0 => 01), (1 => 10)", "rule=0:01,1:10&start=1"),
        ("{0 -> {{0, 1}, {0, 0}}, 1 -> {{1, 1}, {0, 1}}}\nstart:10\n01", "rule=0:01/00,1:11/01&start=10/01"),
        ("start = [[1,0]]\n{\"0\": [\"01\", \"00\"], \"1\": [\"10\", \"11\"]}", "rule=0:01/00,1:10/11&start=10"),
    ] {
        browser.paste_rule(text, 4).await;
        assert_eq!([browser.value("#rule-text").await, browser.text("#rule-text-error").await], [text, ""]);
        browser.assert_shows_whole(&service, &format!("/fractal/region?{fields}&depth=4")).await;
    }
    browser.finish(true).await;
}
