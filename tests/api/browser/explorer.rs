//! The explorer, used as a person would use it.

use num_bigint::BigUint;
use serde_json::json;

use super::driver::Browser;
use super::user::{DOWN, HOME, PAGE_UP, PICTURE, RIGHT, assert_near, stroke, wheel};
use crate::support::{Service, eventually};

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn the_canvas_shows_the_cells_of_whatever_is_chosen() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    assert_eq!(browser.assert_shows(&service, "/carpet/region?").await, "depth=5&r1=0&r2=242&c1=0&c2=242");
    browser.fill("#n", "5").await;
    browser.fill("#k", "3").await;
    browser.assert_shows(&service, "/carpet/region?n=5&k=3").await;
    browser.click("#presets option:nth-child(5)").await;
    browser.assert_shows(&service, "/fractal/region?preset=vicsek").await;
    browser.click("option[value=mask]").await;
    browser.click("#mask button").await;
    browser.type_into("#mask button", &format!("{RIGHT}{DOWN} ")).await;
    browser.assert_shows(&service, "/fractal/region?mask=.X./X.X/.XX").await;
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn a_link_reopens_the_same_picture_at_depth_200() {
    let service = Service::with("--max-depth 200").await;
    let browser = Browser::start(&service).await;
    browser.explore("#fractal=thue-morse").await;
    browser.act(wheel([611, 207], -300, 10)).await;
    browser.act(json!([stroke("mouse", "mouse", [700, 300], [653, 271])])).await;
    let depth = browser.string("$('#depth').value").await.parse::<usize>().unwrap();
    // The last press is past the server's limit, and only enlarges the cells.
    browser.type_into("canvas", &PAGE_UP.repeat(201 - depth)).await;
    assert!(browser.assert_shows(&service, "/fractal/region?preset=thue-morse").await.starts_with("depth=200&"));

    let (picture, link) = (browser.string(PICTURE).await, browser.copied("#copy-link").await);
    assert_eq!(link, browser.string("location.href").await);
    browser.explore(link.strip_prefix(&browser.base).unwrap()).await;
    assert!(browser.string(PICTURE).await == picture);
    browser.finish(false).await;
}

/// People keep links, so these must open as they do here in every later release.
#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn links_of_version_1_keep_their_meaning() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let cases = [
        (
            "fractal=carpet&n=4&k=2&depth=3&row=20.250&col=30.500&cell=40",
            "/carpet/region?n=4&k=2",
            "depth=3&r1=10&r2=29&c1=20&c2=40",
        ),
        (
            "fractal=mask&mask=X./XX&depth=2&row=2.000&col=2.000&cell=100",
            "/fractal/region?mask=X./XX",
            "depth=2&r1=0&r2=3&c1=0&c2=3",
        ),
    ];
    for (link, region, window) in cases {
        browser.explore(&format!("#v=1&{link}")).await;
        assert_eq!(browser.assert_shows(&service, region).await, window);
    }
    browser.explore("#v=1&fractal=cantor-set&depth=3&row=0.500&col=13.500&cell=20&pattern=X?X").await;
    assert_eq!([browser.text("#total").await, browser.text("#columns").await], ["4", "0 to 26"]);
    browser.explore("#v=2&depth=3").await;
    assert!(browser.text("#link-error").await.contains("newer version"));
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn a_pattern_is_counted_outlined_and_jumped_to() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let outlined = "const { data } = $('canvas').getContext('2d').getImageData(0, 0, 832, 800); \
        return data.some((red, at) => at % 4 === 0 && red > data[at + 2] + 150)";
    browser.explore("#fractal=cantor-dust").await;
    browser.fill("#depth", "2").await;
    assert_eq!(browser.run(outlined).await, false);
    browser.type_into("#pattern", "X...X").await;
    assert_eq!([browser.text("#total").await, browser.text("#in-view").await], ["4", "4"]);
    assert_eq!(browser.run(outlined).await, true);

    browser.fill("#depth", "1000").await;
    assert!(browser.text("#total").await.ends_with("(602 digits)"));
    assert_eq!(browser.copied("#copy-total").await, BigUint::from(4u8).pow(999).to_string());
    browser.click("#jump").await;
    let view = browser.view().await;
    assert_near([view["row"], view["col"]], [0.5, 4.5]);
    assert_eq!(browser.run(outlined).await, true);

    // A cell goes from ink to `?`, and a spare one grows the pattern.
    browser.click("#sketch button:nth-child(1)").await;
    browser.click("#sketch button:nth-child(8)").await;
    assert_eq!(browser.string("$('#pattern').value").await, "?...X\n.X...");
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn gestures_hold_on_to_the_place_under_the_pointer() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    let (from, to) = ([600, 200], [750, 330]);
    let place = browser.place_under(from).await;
    browser.act(wheel(from, -200, 4)).await;
    assert_near(browser.place_under(from).await, place);
    assert!(browser.view().await["depth"] > 6.0);
    browser.act(json!([stroke("mouse", "mouse", from, to)])).await;
    assert_near(browser.place_under(to).await, place);
    browser.type_into("canvas", &format!("+-+{RIGHT}")).await;
    assert_near(browser.place_under([to[0] - 60, to[1]]).await, place);
    browser.assert_shows(&service, "/carpet/region?").await;
    browser.type_into("canvas", HOME).await;
    assert_near(browser.place_under(from).await, place);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn a_phone_in_the_dark_can_pinch() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.resize(360, 740, 2).await;
    let dark = json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] });
    browser.devtools("Emulation.setEmulatedMedia", dark).await;
    browser.explore("").await;
    let (place, depth) = (browser.place_under([100, 130]).await, browser.view().await["depth"]);
    browser
        .act(json!([stroke("one", "touch", [80, 130], [40, 130]), stroke("two", "touch", [120, 130], [160, 130])]))
        .await;
    assert_near(browser.place_under([100, 130]).await, place);
    assert!(browser.view().await["depth"] > depth);
    browser.assert_shows(&service, "/carpet/region?").await;

    browser.fill("#depth", "1000").await;
    browser.fill("#pattern", "000000000").await;
    assert_eq!(browser.run("return document.documentElement.scrollWidth").await, 360);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn on_a_slow_network_the_old_picture_stays_and_stale_requests_are_cancelled() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    let picture = browser.string(PICTURE).await;
    let slow = json!({ "offline": false, "latency": 600_000, "downloadThroughput": -1, "uploadThroughput": -1 });
    browser.devtools("Network.emulateNetworkConditions", slow).await;
    eventually("a request is cancelled", async || {
        browser.type_into("canvas", PAGE_UP).await;
        browser.network().await.iter().any(|event| event["params"]["canceled"] == true)
    })
    .await;
    browser.type_into("canvas", HOME).await;
    eventually("the old picture is back in place", async || browser.string(PICTURE).await == picture).await;
    assert_eq!(browser.string("$('#stage').ariaBusy").await, "true");
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn the_view_can_be_copied_as_curl_and_downloaded() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser
        .devtools("Browser.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": browser.scratch.0 }))
        .await;
    browser.explore("#v=1&fractal=vicsek&depth=4&row=40.500&col=40.500&cell=20").await;
    let region = "/fractal/region?preset=vicsek&depth=4&r1=20&r2=60&c1=19&c2=61";
    assert_eq!(browser.copied("#copy-curl").await, format!("curl 'http://{}{region}&format=text'", service.address));

    browser.click("#download").await;
    let expected = service.get(&format!("{region}&format=png&scale=20")).await;
    let file = browser.scratch.0.join("vicsek-depth-4.png");
    eventually("the picture is saved", async || std::fs::read(&file).is_ok_and(|saved| saved == expected.bytes()))
        .await;
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn zooming_with_no_pointer_keeps_to_detail_and_a_hole_is_explained() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let cases = [
        ("carpet&n=8&k=6", "/carpet/region?n=8&k=6"),
        ("cantor-dust", "/fractal/region?preset=cantor-dust"),
        ("mask&mask=.X/X.", "/fractal/region?mask=.X/X."),
    ];
    for (fractal, region) in cases {
        browser.explore(&format!("#fractal={fractal}")).await;
        browser.type_into("canvas", &PAGE_UP.repeat(40)).await;
        browser.assert_shows(&service, region).await;
        browser.fill("#depth", "700").await;
        browser.assert_shows(&service, region).await;
        assert_eq!(browser.run("return $('#blank').hidden").await, true);
    }
    browser.explore("").await;
    browser.act(wheel([784, 400], -400, 3)).await;
    browser.until("!$('#blank').hidden").await;
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn pictures_keep_coming_during_a_drag() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#fractal=thue-morse&depth=30&row=5000&col=5000&cell=5").await;
    let slow = json!({ "offline": false, "latency": 100, "downloadThroughput": -1, "uploadThroughput": -1 });
    browser.devtools("Network.emulateNetworkConditions", slow).await;
    // The camera moves on every frame, and never rests.
    let script = "globalThis.decoded = 0; const decode = createImageBitmap; \
        globalThis.createImageBitmap = (blob) => (decoded++, decode(blob)); \
        const pan = (frame) => { \
          $('canvas').dispatchEvent(new KeyboardEvent('keydown', { key: frame % 2 ? 'ArrowLeft' : 'ArrowRight' })); \
          requestAnimationFrame(() => pan(frame + 1)); \
        }; pan(0)";
    browser.run(script).await;
    browser.until("decoded >= 3").await;
    browser.finish(false).await;
}
