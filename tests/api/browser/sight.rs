//! Things stay under the pointer and in sight.

use serde_json::{Value, json};

use super::driver::Browser;
use super::proxy::Fault;
use super::user::{ENTER, PAGE_DOWN};
use crate::support::Service;

impl Browser {
    async fn top(&self, selector: &str) -> f64 {
        self.settle().await;
        self.run(&format!("return $('{selector}').getBoundingClientRect().top")).await.as_f64().unwrap()
    }

    /// Whether the window holds all of an element, with nothing over its corners.
    async fn is_in_sight(&self, selector: &str) -> bool {
        self.settle().await;
        let script = format!(
            "const part = $('{selector}'), {{ left, right, top, bottom }} = part.getBoundingClientRect(); \
            return [left + 3, right - 12].every((x) => [top + 3, bottom - 12].every((y) => part.contains(document.elementFromPoint(x, y))))"
        );
        self.run(&script).await == true
    }

    /// Clicks so many times in quick succession, without scrolling first.
    pub async fn tap(&self, selector: &str, times: usize) {
        let script =
            format!("const {{ x, y }} = $('{selector}').getBoundingClientRect(); return [x + 9 | 0, y + 9 | 0]");
        let place = self.run(&script).await;
        let click = [json!({ "type": "pointerDown", "button": 0 }), json!({ "type": "pointerUp", "button": 0 })];
        let mut actions = vec![json!({ "type": "pointerMove", "x": place[0], "y": place[1] })];
        actions.extend(click.into_iter().cycle().take(2 * times));
        self.act(json!([{ "type": "pointer", "id": "mouse", "actions": actions }])).await;
    }
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn stepping_leaves_the_button_in_place_and_the_picture_uncovered() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    for (width, height, ratio) in [(1280, 800, 1), (667, 375, 2), (375, 553, 2)] {
        browser.resize(width, height, ratio).await;
        for scroll in
            ["$('#next').scrollIntoView({ block: 'end' })", "$('#match').parentNode.firstElementChild.scrollIntoView()"]
        {
            browser.explore("#v=2&fractal=cantor-dust&depth=100&pattern=X.X").await;
            browser.run(&format!("{scroll}; $('#next').scrollIntoView({{ block: 'nearest' }})")).await;
            let top = browser.top("#next").await;
            for button in ["#next", "#previous"] {
                browser.click(button).await;
                assert!((browser.top("#next").await - top).abs() < 1.0, "{width}×{height}, {scroll}, {button}");
                assert!(browser.is_in_sight("#canvas").await, "{width}×{height}");
            }
        }
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn the_gallery_keeps_its_place_shows_results_nearby_and_reaches_the_rarest() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=squiral&depth=6").await;
    browser.unfold("census").await;
    browser.fill("#census-rows", "12").await;
    browser.fill("#census-columns", "12").await;
    browser.run("$('#more').scrollIntoView({ block: 'end' })").await;
    let tile = "#gallery button:nth-child(24)";
    let census = "/fractal/census?preset=squiral&depth=6&height=12&width=12";
    let top = browser.top(tile).await;
    browser.click("#more").await;
    assert!((browser.top(tile).await - top).abs() < 1.0 && browser.is_shown("#gallery button:nth-child(96)").await);

    let patterns = service.get(&format!("{census}&limit=9999")).await.json()["patterns"].take();
    let patterns = patterns.as_array().unwrap();
    let count = |pattern: &Value| pattern["count"].as_str().unwrap().to_owned();
    browser.click("#gallery button:nth-child(16)").await;
    assert!((browser.top(tile).await - top).abs() < 1.0 && browser.is_in_sight("#picked").await);
    assert_eq!(browser.text("#picked-total").await.replace(',', ""), count(&patterns[15]));

    assert!(patterns.len() > 1536);
    browser.click("option[value=rarest]").await;
    browser.settle().await;
    let rows: Vec<String> = serde_json::from_value(patterns.last().unwrap()["rows"].clone()).unwrap();
    assert_eq!(browser.value("#gallery button").await, rows.join("/"));

    for (depth, label) in [(12, "16,777,216"), (17, "≈1.72e10")] {
        browser.explore(&format!("#v=2&fractal=cantor-dust&depth={depth}")).await;
        browser.unfold("census").await;
        browser.fill("#census-rows", "1").await;
        browser.fill("#census-columns", "1").await;
        assert_eq!(browser.text("#gallery [value=X]").await, label);
    }

    browser.resize(375, 553, 2).await;
    browser.explore("#v=2&fractal=squiral&depth=6").await;
    browser.unfold("census").await;
    browser.settle().await;
    browser.run("$('#gallery button').scrollIntoView({ block: 'end' })").await;
    browser.tap("#gallery button", 1).await;
    browser.settle().await;
    assert!(browser.is_in_sight("#picked").await && browser.is_in_sight("#gallery button").await);
    browser.click("#picked-details").await;
    assert!(browser.is_in_sight("#copy-formula").await);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_zoom_keeps_a_picture_of_full_size_and_densities_keep_coming() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=squiral&level=30&row=50000&col=50000&cell=3").await;
    browser.misbehave("/region", Fault::Hang);
    for _ in 0..3 {
        browser.type_into("#canvas", PAGE_DOWN).await;
        let painted = browser.peek("new Promise(requestAnimationFrame).then(() => readPixels().box.width)").await;
        assert!(painted.as_u64() > Some(580), "{painted}");
    }
    browser.behave();

    browser.explore("#v=2&depth=60&density=0").await;
    browser.misbehave("/density", Fault::Delay(100));
    // The wheel turns on every frame, and never rests.
    let script = "globalThis.decoded = 0; const decode = createImageBitmap.bind(window); \
        globalThis.createImageBitmap = (image) => (globalThis.decoded++, decode(image)); \
        const turn = () => { \
          $('#canvas').dispatchEvent(new WheelEvent('wheel', { deltaY: -2, clientX: 450, clientY: 60 })); \
          requestAnimationFrame(turn); \
        }; turn()";
    browser.run(script).await;
    browser.until("globalThis.decoded >= 3").await;
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_flat_density_and_an_alternating_share_are_called_what_they_are() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=cantor-dust&depth=99&density=X").await;
    assert!(!browser.is_shown("#even").await);
    browser.explore("#v=2&fractal=squiral&depth=99&density=0").await;
    assert!(browser.is_shown("#even").await && browser.text("#even").await.contains("“0” has about the same share"));
    browser.click("#to-ancestors").await;
    assert!(browser.text("#depth-note").await.contains("ancestors") && !browser.is_shown("#even").await);

    browser.explore("#v=2&fractal=rule&rule=0:11/11,1:00/00&pattern=0").await;
    assert_eq!(browser.text("#frequency").await, "It has no limit");
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn the_focus_stays_near_and_a_double_click_removes_one_symbol() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let press = async |button: &str| {
        browser.type_into(button, ENTER).await;
        browser.focused().await
    };
    browser.explore("#v=2&fractal=squiral&depth=999&pattern=0").await;
    browser.unfold_all().await;
    assert_eq!(
        [press("#deeper").await, press("#deeper").await, browser.value("#depth").await],
        ["deeper", "deeper", "1000"]
    );
    assert_eq!([press("#clear").await, press("#undo").await], ["clear", "undo"]);
    browser.fill("#census-rows", "3").await;
    browser.fill("#census-columns", "3").await;
    assert!(press("#more").await == "gallery" && !browser.is_shown("#more").await);
    browser.explore("#v=2&level=9&row=9841&col=9841&cell=9").await;
    assert_eq!(press("#to-detail").await, "canvas");

    browser.explore("#v=2&fractal=rule&rule=a:ab,b:bc,c:cd,d:da").await;
    browser.unfold("rule").await;
    browser.tap(".symbol .row button", 2).await;
    assert_eq!(browser.value("#rule-text").await, "b:bc\nc:cd\nd:db\nstart:b");
    assert_eq!(press(".symbol:nth-child(3) .row button").await, "symbols");
    // At the end of the sidebar, the panel's own heading slides under the pointer.
    browser.explore("#v=2&fractal=rule&rule=a:ab/ab/ab,b:bc/bc/bc,c:ca/ca/ca,d:da/da/da").await;
    browser.unfold("rule").await;
    browser.run("$('#controls').scrollTop = 1e6").await;
    browser.tap(".symbol:nth-child(4) .row button", 2).await;
    assert!(browser.is_shown(".symbol:nth-child(3)").await && !browser.is_shown(".symbol:nth-child(4)").await);
    browser.finish(false).await;
}
