//! The explorer, used as a person would use it.

use std::collections::HashMap;

use num_bigint::BigUint;
use serde_json::{Value, json};

use super::driver::Browser;
use crate::support::{Service, eventually};

const ENTER: char = '\u{e007}';
const PAGE_UP: &str = "\u{e00e}";
const HOME: &str = "\u{e011}";
const RIGHT: &str = "\u{e014}";
const DOWN: &str = "\u{e015}";
const SELECT_ALL: &str = "\u{e009}a\u{e000}";
const PICTURE: &str = "$('canvas').toDataURL()";

impl Browser {
    async fn settle(&self) {
        self.until("$('#stage').ariaBusy === 'false'").await;
    }

    async fn explore(&self, fragment: &str) {
        self.open(fragment).await;
        self.settle().await;
    }

    async fn fill(&self, selector: &str, text: &str) {
        self.type_into(selector, &format!("{SELECT_ALL}{text}{ENTER}")).await;
        self.settle().await;
    }

    async fn text(&self, selector: &str) -> String {
        self.settle().await;
        self.string(&format!("$('{selector}').textContent")).await
    }

    async fn copied(&self, button: &str) -> String {
        self.click(button).await;
        self.until(&format!("$('{button}').textContent === 'Copied'")).await;
        self.string("navigator.clipboard.readText()").await
    }

    /// The numbers in the link.
    async fn view(&self) -> HashMap<String, f64> {
        self.settle().await;
        let number =
            |field: &str| field.split_once('=').and_then(|(name, value)| Some((name.into(), value.parse().ok()?)));
        self.string("location.hash").await.split('&').filter_map(number).collect()
    }

    /// The place at a point of the viewport, as fractions of a base-3 grid's side.
    async fn place_under(&self, [x, y]: [i32; 2]) -> [f64; 2] {
        let view = self.view().await;
        let script =
            "const box = $('canvas').getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]";
        let centre = self.run(script).await;
        [(0, x, "col"), (1, y, "row")].map(|(axis, pixel, name)| {
            (view[name] + (f64::from(pixel) - centre[axis].as_f64().unwrap()) / view["cell"]) / 3f64.powf(view["depth"])
        })
    }

    /// Asserts that the canvas shows the cells of the text format, of both colours, and gives their window.
    async fn assert_shows(&self, service: &Service, region: &str) -> String {
        self.settle().await;
        let seen = self.run(&format!("{} return readCanvas()", include_str!("read-canvas.js"))).await;
        let query = seen["query"].as_str().unwrap();
        let text =
            service.get(&format!("{region}&{query}&format=text")).await.text().replace('.', "0").replace('X', "1");
        assert!(text.contains('0') && text.contains('1'), "{query} is blank");
        assert!(seen["rows"] == text.lines().collect::<Value>(), "the canvas differs from {region}&{query}");
        query.to_owned()
    }
}

/// One pointer that presses at `from` and lets go at `to`.
fn stroke(id: &str, kind: &str, from: [i32; 2], to: [i32; 2]) -> Value {
    let actions = json!([
        { "type": "pointerMove", "x": from[0], "y": from[1] },
        { "type": "pointerDown", "button": 0 },
        { "type": "pointerMove", "x": to[0], "y": to[1], "duration": 50 },
        { "type": "pointerUp", "button": 0 },
    ]);
    json!({ "type": "pointer", "id": id, "parameters": { "pointerType": kind }, "actions": actions })
}

fn wheel([x, y]: [i32; 2], pixels: i32, turns: usize) -> Value {
    let turn = json!({ "type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": pixels });
    json!([{ "type": "wheel", "id": "wheel", "actions": vec![turn; turns] }])
}

#[track_caller]
fn assert_near(one: [f64; 2], other: [f64; 2]) {
    assert!((one[0] - other[0]).hypot(one[1] - other[1]) < 1e-3, "{one:?} is not {other:?}");
}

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
    assert_eq!(browser.text("#in-view").await, "0");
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
async fn errors_appear_beside_their_control_until_they_are_mended() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    let cases = [
        ("#k", "2", "must be odd", "1"),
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
