//! Changing the rule.

use serde_json::json;

use super::driver::Browser;
use super::user::{DOWN, PICTURE, RIGHT};
use crate::support::Service;

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_preset_opens_as_a_rule_and_every_part_of_it_can_be_changed() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=sierpinski-triangle&depth=1&pattern=X").await;
    browser.unfold("rule").await;
    assert_eq!(browser.value("#rule-text").await, ".:../..\nX:X./XX\nstart:X");
    browser.click("#add-symbol").await;
    browser.fill("#block-columns", "3").await;
    browser.type_into(".symbol:nth-child(2) .cells button", &format!("{RIGHT}{DOWN}a{RIGHT} ")).await;
    browser.fill("#start-rows", "2").await;
    browser.click("#start button:nth-child(2)").await;
    browser.type_into(".symbol:nth-child(2) input", "#").await;
    browser.paint(3, "#00ff00").await;
    assert_eq!(browser.value("#rule-text").await, ".:.../...\n#:#.#/#AA\nA:AAA/AAA\nstart:#/A");
    assert_eq!([browser.value("#fractal").await, browser.value("#pattern").await], ["rule", "#"]);

    browser.click("#clear").await;
    let paper = "ffffff";
    let ink = "1b2433";
    let green = "00ff00";
    let cells = json!([[ink, paper, ink], [ink, green, green], [green, green, green], [green, green, green]]);
    assert_eq!(browser.read("readWhole(4, 3)").await, cells);
    browser.explore(&browser.string("location.hash").await).await;
    assert_eq!(browser.read("readWhole(4, 3)").await, cells);

    browser.unfold("rule").await;
    browser.click(".symbol:nth-child(3) .row button").await;
    assert_eq!(browser.value("#rule-text").await, ".:.../...\n#:#.#/#..\nstart:#/.");
    browser.fill("#rule-text", "0 -> 01, 1 -> 10\nstart: 11").await;
    browser.fill("#depth", "4").await;
    browser.assert_shows_whole(&service, "/fractal/region?rule=0:01,1:10&start=11&depth=4").await;
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_drawn_rule_survives_shrinking_back_and_undo() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=vicsek").await;
    browser.unfold("rule").await;
    let preset = browser.value("#rule-text").await;
    browser.click(".symbol:nth-child(2) .cells button:nth-child(9)").await;
    let drawn = browser.value("#rule-text").await;
    let picture = browser.string(PICTURE).await;
    assert!(drawn.contains("X:.X./XXX/.XX"));

    for size in ["2", "3"] {
        browser.fill("#block-rows", size).await;
        browser.fill("#block-columns", size).await;
    }
    assert_eq!(browser.value("#rule-text").await, drawn);
    browser.run("history.back()").await;
    browser.until("$('#fractal').value === 'vicsek'").await;
    browser.click("option[value=rule]").await;
    assert!(browser.value("#rule-text").await == drawn && browser.string(PICTURE).await == picture);

    while browser.string("$('#undo').ariaDisabled").await == "false" {
        browser.click("#undo").await;
    }
    assert_eq!([browser.value("#fractal").await, browser.value("#rule-text").await], ["vicsek", &preset]);
    browser.click("#redo").await;
    assert_eq!(browser.value("#rule-text").await, drawn);

    // Drawing a pattern is undone before the rule is, and a look around loses no half-typed text.
    browser.unfold("pattern").await;
    browser.click("#sketch button").await;
    browser.click("#undo").await;
    assert_eq!([browser.value("#pattern").await, browser.value("#rule-text").await], ["", &drawn]);
    browser.fill("#rule-text", "A:AB/B").await;
    browser.click("#zoom-in").await;
    assert_eq!(browser.value("#rule-text").await, "A:AB/B\n");
    browser.finish(true).await;
}
