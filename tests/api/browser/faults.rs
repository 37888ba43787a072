//! The explorer, given wrong values and damaged links.

use super::driver::Browser;
use super::user::{HOME, PICTURE};
use crate::support::Service;

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn errors_appear_beside_their_control_until_they_are_mended() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    let cases = [
        ("#k", "2", "must be 1", "1"),
        ("#n", "65", "limit is 64", "3"),
        ("#depth", "1001", "--max-depth", "4"),
        ("#pattern", "01/0", "ragged", "01"),
    ];
    for (control, wrong, message, right) in cases {
        let picture = browser.string(PICTURE).await;
        browser.fill(control, wrong).await;
        assert!(browser.text(&format!("{control}-error")).await.contains(message), "{control}");
        assert!(browser.string(PICTURE).await == picture);
        browser.fill(control, right).await;
        assert_eq!(browser.text(&format!("{control}-error")).await, "");
    }
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn markup_stays_text() {
    const MARKUP: &str = "<img id=injected src=x onerror=alert(1)>";
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let is_clean = async || browser.run("return $('#injected') === null").await == true;
    for (field, shown_in) in
        [("fractal", "#fractal-error"), ("n", "#n-error"), ("mask", "#link-error"), ("depth", "#link-error")]
    {
        browser.explore(&format!("#{field}={MARKUP}")).await;
        assert!(browser.text(shown_in).await.contains(MARKUP) && is_clean().await, "{field}");
    }
    browser.explore(&format!("#pattern={MARKUP}")).await;
    assert_eq!(browser.string("$('#pattern').value").await, MARKUP);
    browser.fill("#pattern", "<b>1").await;
    assert!(browser.text("#pattern-error").await.contains("'<'") && is_clean().await);
    assert_eq!(browser.text("#sketch").await, "<b>1");
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn controls_never_disagree_with_the_picture_for_long() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    for (n, k) in [("4", "2"), ("9", "1")] {
        browser.fill("#n", n).await;
        assert_eq!([browser.string("$('#k').value").await, browser.text("#k-error").await], [k, ""]);
    }
    browser.fill("#k", "2").await;
    browser.fill("#depth", "1001").await;
    browser.type_into("canvas", HOME).await;
    assert_eq!([browser.text("#k-error").await, browser.text("#depth-error").await], ["", ""]);
    assert_eq!(browser.string("`${$('#k').value} ${$('#depth').value}`").await, "1 2");

    browser.click("#presets option").await;
    browser.settle().await;
    browser.run("history.back()").await;
    browser.until("$('#fractal').value === 'carpet' && $('#n').value === '9'").await;
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn a_faulty_link_gives_what_it_can_and_is_not_overwritten() {
    let service = Service::with("--max-depth 6").await;
    let browser = Browser::start(&service).await;
    let cases =
        [("cell=0.5&depth=4", "cell, \"0.5\"", "625"), ("depth=8&row=3280&col=3280&cell=3", "stops at 6", "15,625")];
    for (fields, fault, count) in cases {
        let link = format!("#fractal=vicsek&pattern=X&{fields}");
        browser.explore(&link).await;
        assert!(browser.text("#link-error").await.contains(fault));
        assert_eq!([browser.text("#total").await, browser.string("location.hash").await], [count, &link]);
        browser.click("#zoom-in").await;
        assert_eq!(browser.text("#link-error").await, "");
    }

    browser.explore("#n=4&k=1&depth=1&pattern=11").await;
    assert_eq!(browser.run("return $('#copy-link').disabled").await, true);
    browser.fill("#k", "2").await;
    assert_eq!(browser.text("#total").await, "2");
    browser.finish(true).await;
}
