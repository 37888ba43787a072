//! Moving about the picture, and how that stays apart from the depth.

use serde_json::json;

use super::driver::Browser;
use super::proxy::{Fault, Request};
use super::user::{HOME, PAGE_UP, PICTURE, RIGHT, assert_near, stroke, wheel};
use crate::support::{Service, eventually};

/// The whole carpet, as a view that the link spells out.
const CARPET: &str = "#v=2&level=5&row=121.500&col=121.500&cell=3";

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn the_canvas_shows_the_cells_of_whatever_is_chosen() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    assert_eq!(browser.run("return $('#depth').placeholder + !$('details[open]')").await, "auto: 5true");
    browser.assert_shows_whole(&service, "/carpet/region?depth=5").await;
    browser.fill("#n", "5").await;
    browser.fill("#k", "3").await;
    browser.assert_shows_whole(&service, "/carpet/region?n=5&k=3&depth=3").await;
    for (place, preset) in [(3, "vicsek"), (4, "cantor-set"), (7, "haferman")] {
        browser.click(&format!("#presets option:nth-child({place})")).await;
        browser.assert_shows_whole(&service, &format!("/fractal/region?preset={preset}&depth=5")).await;
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_chosen_depth_stays_and_the_whole_grid_can_be_seen_at_it() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=cantor-dust&depth=6").await;
    let ancestors = browser.string(PICTURE).await;
    assert!(browser.text("#depth-note").await.starts_with("Every cell in view is drawn."));
    browser.unfold("share").await;
    browser.fill("#depth", "12").await;
    browser.act(wheel([500, 120], -400, 4)).await;
    browser.click("#fit").await;
    assert_eq!([browser.value("#depth").await, browser.text("#rows").await], ["12", "0 to 531,440"]);
    assert!(
        browser.text("#depth-note").await.contains("ancestors at depth 6")
            && browser.string(PICTURE).await == ancestors
    );

    // The squiral's ancestors are full of detail, but its density is an even grey.
    browser.explore("#v=2&fractal=squiral&depth=1000").await;
    let colours = "new Set(readWhole(99, 99).flat()).size";
    assert!(browser.read(colours).await.as_u64() > Some(1));
    browser.click("#density").await;
    assert!(browser.text("#depth-note").await.contains("share of “0”"));
    assert!(browser.read("readWhole(99, 99).flat().every((hex) => hex > '7' && hex < '9')").await == true);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn changing_the_depth_and_back_gives_the_same_view() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&depth=5").await;
    browser.act(wheel([500, 120], -400, 2)).await;
    browser.settle().await;
    let before = [browser.string(PICTURE).await, browser.string("location.hash").await];
    for other in ["7", "0", "1000", "auto"] {
        browser.fill("#depth", other).await;
        assert!(browser.string(PICTURE).await != before[0], "{other}");
        browser.fill("#depth", "5").await;
        assert!([browser.string(PICTURE).await, browser.string("location.hash").await] == before, "{other}");
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn gestures_hold_on_to_the_place_under_the_pointer() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore(&format!("{CARPET}&fractal=squiral")).await;
    let from = [600, 200];
    let to = [750, 330];
    let place = browser.place_under(from).await;
    browser.act(wheel(from, -200, 4)).await;
    assert_near(browser.place_under(from).await, place);
    assert_eq!(browser.string("$('#depth').placeholder").await, "auto: 7");
    browser.act(json!([stroke("mouse", "mouse", from, to)])).await;
    assert_near(browser.place_under(to).await, place);
    browser.type_into("#canvas", &format!("+-+{RIGHT}")).await;
    assert_near(browser.place_under([to[0] - 60, to[1]]).await, place);
    browser.assert_shows(&service, "/fractal/region?preset=squiral").await;
    browser.type_into("#canvas", HOME).await;
    browser.assert_shows_whole(&service, "/fractal/region?preset=squiral&depth=5").await;
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_phone_in_the_dark_fits_the_grid_and_can_pinch() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.resize(360, 740, 2).await;
    browser.darken().await;
    for link in ["#v=2&fractal=squiral&depth=4", "#v=1&fractal=squiral&depth=4&row=40.500&col=40.500&cell=9.28395"] {
        browser.explore(link).await;
        browser.assert_shows_whole(&service, "/fractal/region?preset=squiral&depth=4").await;
    }
    browser.explore(&format!("{CARPET}&fractal=squiral")).await;
    let place = browser.place_under([100, 130]).await;
    browser
        .act(json!([stroke("one", "touch", [80, 130], [40, 130]), stroke("two", "touch", [120, 130], [160, 130])]))
        .await;
    assert_near(browser.place_under([100, 130]).await, place);
    assert!(browser.view().await["level"] > 5.0);
    browser.assert_shows(&service, "/fractal/region?preset=squiral").await;

    browser.unfold_all().await;
    browser.fill("#depth", "1000").await;
    browser.fill("#pattern", "000000000").await;
    assert_eq!(browser.run("return document.documentElement.scrollWidth").await, 360);
    let awkward = "scrollTo(0, 0); const stage = $('#stage').getBoundingClientRect(); \
        return [...document.querySelectorAll('button, select, summary, a, input:not([type=checkbox])')].filter((control) => { \
          const { top, bottom, width, height } = control.getBoundingClientRect(); \
          return control.checkVisibility() && (Math.min(width, height) < 44 || top < stage.bottom && bottom > stage.top); \
        }).map((control) => control.outerHTML)";
    assert_eq!(browser.run(awkward).await, json!([]));
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn zooming_keeps_to_detail_and_a_hole_has_a_way_out() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let cases = [
        ("carpet&n=8&k=6", "/carpet/region?n=8&k=6"),
        ("cantor-dust", "/fractal/region?preset=cantor-dust"),
        ("mask&mask=.X/X.", "/fractal/region?mask=.X/X."),
    ];
    for (fractal, region) in cases {
        browser.explore(&format!("#fractal={fractal}")).await;
        browser.type_into("#canvas", &PAGE_UP.repeat(40)).await;
        browser.assert_shows(&service, region).await;
    }
    // Just inside the edge of the carpet's central hole.
    browser.explore("").await;
    browser.act(wheel([665, 411], -400, 50)).await;
    assert!(browser.view().await["level"] > 50.0 && browser.run("return $('#blank').hidden").await == true);
    browser.assert_shows(&service, "/carpet/region?").await;

    browser.explore("").await;
    browser.act(wheel([784, 400], -400, 30)).await;
    browser.until("!$('#blank').hidden").await;
    let level = browser.view().await["level"];
    browser.click("#to-detail").await;
    assert!(browser.assert_shows(&service, "/carpet/region?").await.starts_with(&format!("depth={level}&")));
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn on_a_slow_network_stale_requests_are_cancelled() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=squiral&level=30&row=50000&col=50000&cell=3").await;
    browser.requests();
    browser.misbehave("", Fault::Hang);
    let mut requests = Vec::new();
    eventually("a request is cancelled", async || {
        browser.type_into("#canvas", RIGHT).await;
        requests.extend(browser.requests());
        requests.iter().any(Request::given_up)
    })
    .await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn pictures_keep_coming_during_a_drag() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#fractal=thue-morse&depth=30&row=5000&col=5000&cell=5").await;
    browser.misbehave("", Fault::Delay(100));
    // The camera moves on every frame, and never rests.
    let script = "globalThis.decoded = 0; const decode = createImageBitmap; \
        globalThis.createImageBitmap = (image) => (globalThis.decoded++, decode(image)); \
        const pan = () => { \
          $('#canvas').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' })); \
          requestAnimationFrame(pan); \
        }; pan()";
    browser.run(script).await;
    browser.until("decoded >= 3").await;
    browser.finish(false).await;
}
