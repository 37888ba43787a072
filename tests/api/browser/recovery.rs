//! A service or a network that misbehaves is reported truly, and the page recovers by itself.

use super::driver::Browser;
use super::proxy::Fault;
use crate::support::Service;
use crate::support::process::{Process, fractald};

const RECOVERED: &str = "!$('#canvas.stale') && !$('#view-error').textContent && !$('#count-error').textContent";

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_request_that_hangs_or_gets_a_proxys_page_is_reported_and_repeated() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    for (fault, preset, count, message) in [
        (Fault::Hang, "vicsek", "125", "The service has not answered in 8 s."),
        (
            Fault::Page,
            "cantor-dust",
            "64",
            "Something other than the service answered, such as a proxy or its login page.",
        ),
    ] {
        browser.explore(&format!("#v=2&fractal={preset}&depth=2&pattern=X")).await;
        for question in ["/region", "/find"] {
            browser.misbehave(question, fault);
        }
        browser.fill("#depth", "3").await;
        for line in ["#view-error", "#count-error"] {
            assert_eq!(browser.text(line).await, format!("{message} Trying again…"));
        }
        browser.behave();
        browser.until(RECOVERED).await;
        assert_eq!(browser.text("#total").await, count);
        browser.click("#clear").await;
        browser.assert_shows_whole(&service, &format!("/fractal/region?preset={preset}&depth=3")).await;
    }

    // A rule that cannot be read now is read when it can be.
    browser.unfold("rule").await;
    browser.misbehave("/explorer/read", Fault::Cut);
    browser.fill("#rule-text", "0:01,1:10").await;
    assert_eq!(browser.text("#rule-text-error").await, "The service cannot be reached. Trying again…");
    browser.behave();
    browser.until("location.hash.includes('rule=0:01,1:10')").await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn the_page_follows_a_service_that_is_restarted_with_other_limits() {
    let (mut process, service) = Process::serve("").await;
    let browser = Browser::start(&service).await;
    let mut restart = async |flags: &str| {
        process.signal("KILL");
        process.exit().await;
        process = Process::spawn(&mut fractald(&format!("{flags} --listen {}", service.address)));
        process.service().await;
    };
    browser.explore("#v=2&depth=2&pattern=0").await;
    restart("--max-find-limit 100").await;
    browser.fill("#depth", "3").await;
    assert_eq!([browser.text("#in-view").await, browser.text("#count-error").await], ["512", ""]);
    assert_eq!(browser.text("#outlined").await, "The first 500 in view are outlined.");
    restart("").await;
    browser.until("$('#in-view').textContent === '512' && !$('#outlined').textContent").await;

    restart("--max-region-cells 1000").await;
    browser.fill("#depth", "4").await;
    assert!(browser.text("#view-error").await.contains("the limit is 1000 cells (--max-region-cells)"));
    restart("").await;
    browser.until(RECOVERED).await;
}
