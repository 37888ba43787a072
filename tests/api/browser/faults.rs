//! The explorer, given wrong values or a service that fails it.

use serde_json::json;

use super::driver::Browser;
use super::proxy::Fault;
use super::user::PICTURE;
use crate::pressure::{ONE_SLOT_EACH, occupy_everything};
use crate::support::Service;
use crate::support::process::{Process, fractald};

const IS_STALE: &str = "return $('#canvas').classList.contains('stale')";

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn errors_appear_beside_their_control() {
    let service = Service::with("--max-work-steps 3000000").await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&depth=3").await;
    browser.unfold_all().await;
    let cases = [
        ("k", "2", "k", "In a block of side 3 the centre must be 1.", "1"),
        ("n", "65", "n", "The block's side must be a whole number from 3 to 64.", "3"),
        ("pattern", "01/0", "pattern", "The pattern is ragged: row 1 is 1 wide, but row 0 is 2 wide.", "01"),
        ("depth", "1001", "depth", "The depth must be a whole number from 0 to 1,000.", "40"),
        ("census-rows", "0", "census-rows", "The rows must be a whole number from 1 to 64.", "64"),
        (
            "rule-text",
            "0:01",
            "rule-text",
            "The rule mentions '1', which has no block; to keep it as it is, add 1:1 (at the key \"0\").",
            "0:01/10,1:10/01",
        ),
    ];
    for (control, wrong, beside, message, right) in cases {
        browser.fill(&format!("#{control}"), wrong).await;
        assert_eq!(browser.text(&format!("#{beside}-error")).await, message);
        browser.fill(&format!("#{control}"), right).await;
        assert_eq!(browser.text(&format!("#{beside}-error")).await, "");
    }

    // A census that is too much says which size would do.
    browser.fill("#census-columns", "64").await;
    let message = browser.text("#census-error").await;
    let sides: Vec<_> = message.split(' ').filter(|word| word.parse::<u8>().is_ok()).collect();
    assert_eq!(
        message,
        format!("There are too many patterns of this size for the service. Try {0} rows and {0} columns.", sides[0])
    );
    browser.fill("#census-rows", sides[0]).await;
    browser.fill("#census-columns", sides[1]).await;
    assert_eq!(browser.text("#census-error").await, "");
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn it_lists_every_preset_and_says_what_it_cannot_draw() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    let presets = service.get("/presets").await.json();
    for group in ["presets", "solids", "curves"] {
        let listed = browser.run(&format!("return $('#{group}').children.length")).await;
        assert_eq!(listed, presets[group].as_array().unwrap().len());
    }

    let many = ('a'..='q').map(|name| format!("{name}:aa")).collect::<Vec<_>>().join(",");
    let wide = format!("0:{0}/{0}", "0".repeat(65));
    let cases = [
        (&many, "more than 16 symbols, though the API can: this rule has 17."),
        (&wide, "a block or a start of more than 64 cells a side, though the API can: this one has 65."),
    ];
    for (rule, cause) in cases {
        let message = format!("The explorer cannot draw {cause}");
        assert_eq!(service.get(&format!("/fractal/region?rule={rule}&start={}&depth=1", &rule[..1])).await.status, 200);
        browser.explore(&format!("#v=2&fractal=rule&rule={rule}")).await;
        assert!(browser.text("#link-error").await.ends_with(&message), "{rule}");
        browser.run("$('#rule-panel').open = true").await;
        browser.paste("#rule-text", rule).await;
        assert_eq!(browser.text("#rule-text-error").await, message);
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn markup_stays_text() {
    const MARKUP: &str = "<img id=injected src=x onerror=alert(1)>";
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let is_clean = async || browser.run("return $('#injected') === null").await == true;
    for field in ["fractal", "n", "fractal=mask&mask", "fractal=rule&rule", "depth"] {
        browser.explore(&format!("#{field}={MARKUP}")).await;
        assert!(browser.text("#link-error").await.contains(MARKUP) && is_clean().await, "{field}");
    }
    browser.explore(&format!("#pattern={MARKUP}")).await;
    assert_eq!(browser.value("#pattern").await, MARKUP);
    browser.fill("#pattern", "<b>1").await;
    assert!(browser.text("#pattern-error").await.contains("'<'") && is_clean().await);
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn an_answer_for_another_state_is_never_shown_or_copied() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&depth=2&pattern=0").await;
    let at_once = |depth: &str| {
        format!(
            "$('#depth').value = '{depth}'; for (const name of ['input', 'change']) $('#depth').dispatchEvent(new Event(name)); \
            return [$('#total').textContent, $('#copy-total').disabled, $('#next').disabled]"
        )
    };
    assert_eq!(browser.run(&at_once("3")).await, json!(["…", true, true]));
    assert_eq!(browser.text("#total").await, "512");
    assert_eq!(browser.run(&at_once("1001")).await, json!(["…", true, true]));
    browser.settle().await;
    assert!(browser.run("return $('#results').hidden").await == true && browser.run(IS_STALE).await == true);

    browser.click("#shallower").await;
    assert_eq!(
        [browser.value("#depth").await, browser.text("#depth-error").await, browser.text("#total").await],
        ["2", "", "64"]
    );
    browser.explore("#v=2&n=41&k=21").await;
    for (n, k) in [("45", "21"), ("4", "2"), ("9", "1")] {
        browser.fill("#n", n).await;
        assert_eq!([browser.value("#k").await, browser.text("#k-error").await], [k, ""]);
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn the_page_marks_what_is_stale_and_recovers_when_the_service_does() {
    let (mut process, service) = Process::serve(ONE_SLOT_EACH).await;
    let browser = Browser::start(&service).await;
    browser.misbehave("/limits", Fault::Cut);
    browser.explore("#v=2&depth=2&pattern=0").await;
    assert_eq!(browser.text("#view-error").await, "The service cannot be reached. Trying again…");
    browser.behave();
    browser.until("$('#total').textContent === '64'").await;

    browser.settle().await;
    let picture = browser.string(PICTURE).await;
    process.signal("KILL");
    process.exit().await;
    browser.fill("#depth", "3").await;
    assert!(browser.text("#view-error").await.contains("Trying again") && browser.run(IS_STALE).await == true);
    assert_eq!(browser.text("#total").await, "–");
    let _process = Process::spawn(&mut fractald(&format!("{ONE_SLOT_EACH} --listen {}", service.address)));
    browser.until("$('#total').textContent === '512' && !$('#canvas.stale') && !$('#view-error').textContent").await;
    assert!(browser.string(PICTURE).await != picture);

    let busy = occupy_everything(&service).await;
    browser.explore("#v=2&depth=50&density=0").await;
    assert_eq!(browser.text("#view-error").await, "The service is busy. Trying again…");
    drop(busy);
    browser.until("!$('#canvas.stale') && !$('#view-error').textContent").await;
}
