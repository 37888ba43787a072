//! That `Browser` does what the other tests rely on, in whichever browser it drives.

use serde_json::{Value, json};

use super::driver::Browser;
use super::proxy::Fault;
use crate::support::{Service, eventually};

/// A browser on a page that asks for nothing more.
async fn idle(service: &Service) -> Browser {
    let browser = Browser::start(service).await;
    browser.explore("").await;
    browser.requests();
    browser
}

/// The status and media type of the answer, or the name of the error.
async fn fetch(browser: &Browser, url: &str) -> Value {
    let describe = "(answer) => `${answer.status} ${answer.headers.get('content-type')}`, (error) => error.name";
    browser.run(&format!("return fetch('{url}').then({describe})")).await
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_fault_strikes_the_paths_that_it_names_until_the_network_behaves() {
    const JSON: &str = "200 application/json";
    const PAGE: &str = "200 text/html; charset=utf-8";
    let service = Service::start().await;
    let browser = idle(&service).await;
    browser.misbehave("", Fault::Page);
    browser.misbehave("region", Fault::Cut);
    assert_eq!(fetch(&browser, "carpet/region?s=1").await, "TypeError");
    assert_eq!(fetch(&browser, "carpet/count?s=1&pattern=0").await, PAGE);
    browser.behave();
    assert_eq!(fetch(&browser, "carpet/region?s=1").await, JSON);
    assert_eq!(fetch(&browser, "carpet/count?s=1&pattern=0").await, PAGE, "the login page is cached");

    let requests = browser.requests();
    let seen: Vec<_> = requests.iter().map(|request| (&*request.path, &*request.query, request.given_up())).collect();
    let region = ("/carpet/region", "s=1", false);
    assert_eq!(seen, [region, ("/carpet/count", "s=1&pattern=0", false), region]);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_request_that_is_held_is_overtaken_and_can_be_given_up() {
    let service = Service::start().await;
    let browser = idle(&service).await;
    for (depth, fault) in [(1, Fault::Hang), (2, Fault::Delay(600_000))] {
        browser.misbehave("count", fault);
        let ask = "window.asking = new AbortController(); \
            window.outcome = fetch('carpet/count', { signal: asking.signal }).then(() => 'answered', (error) => error.name)";
        browser.run(ask).await;
        let mut held = None;
        eventually("the request comes", async || {
            held = browser.requests().into_iter().find(|request| request.path == "/carpet/count");
            held.is_some()
        })
        .await;
        let held = held.unwrap();
        browser.behave();
        assert_eq!(fetch(&browser, &format!("carpet/region?s={depth}")).await, "200 application/json");
        assert!(!held.given_up());
        assert_eq!(browser.run("asking.abort(); return outcome").await, "AbortError");
        eventually("it is given up", async || held.given_up()).await;
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn the_screen_and_the_theme_are_as_asked_and_outlast_a_reload() {
    let service = Service::start().await;
    let browser = idle(&service).await;
    let screen =
        "return [innerWidth, innerHeight, devicePixelRatio, matchMedia('(prefers-color-scheme: dark)').matches]";
    for (width, height, ratio, dark) in [(360, 553, 2, true), (667, 375, 3, false), (1400, 900, 1, true)] {
        browser.resize(width, height, ratio).await;
        if dark {
            browser.darken().await;
        } else {
            browser.lighten().await;
        }
        assert_eq!(browser.run(screen).await, json!([width, height, ratio, dark]));
        browser.run("document.body.id = 'old'").await;
        browser.reload().await;
        assert_eq!(browser.string("document.body.id").await, "");
        assert_eq!(browser.run(screen).await, json!([width, height, ratio, dark]));
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn whatever_a_page_does_wrong_is_a_complaint() {
    let service = Service::start().await;
    let browser = idle(&service).await;
    let elsewhere = format!("http://{}/limits", service.address);
    let cases = [
        ("console.error('logged')", "logged"),
        ("setTimeout(() => { throw new Error('thrown') })", "thrown"),
        ("new Response('no JSON').json()", "SyntaxError"),
        ("document.body.append(Object.assign(new Image(), { src: 'data:,' }))", "img-src"),
        ("fetch('/limits')", "/limits is outside the base"),
        ("fetch('nothing')", "/nothing got 404"),
        ("fetch('carpet/region?n=1')", "got 422"),
        (&format!("$('a').href = '{elsewhere}'; $('a').click()"), &format!("{elsewhere} is outside the base")),
    ];
    for (script, complaint) in cases {
        browser.run(script).await;
        eventually(complaint, async || browser.complaints(false).await.iter().any(|made| made.contains(complaint)))
            .await;
    }
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
#[should_panic(expected = "on an earlier page")]
async fn a_complaint_outlasts_its_page_and_fails_the_test() {
    let service = Service::start().await;
    let browser = idle(&service).await;
    browser.run("console.warn('on an ' + 'earlier page')").await;
    browser.explore("").await;
    browser.finish(true).await;
}
