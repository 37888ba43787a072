//! Moving about a curve, and colouring it.

use serde_json::{Value, json};

use super::driver::Browser;
use super::user::{HOME, PAGE_UP, stroke, wheel};
use crate::support::Service;

/// The middle of the picture, in the viewport.
const CENTRE: [i32; 2] = [784, 400];

impl Browser {
    /// The colours that many pixels of the canvas have, the commonest first.
    async fn colours(&self) -> Vec<String> {
        let script = "(({ at, width, height }) => { const seen = new Map(); \
            for (let y = 0; y < height; y += 2) for (let x = 0; x < width; x += 2) { \
              const colour = at(x, y).slice(0, 3).join(); seen.set(colour, (seen.get(colour) ?? 0) + 1) } \
            return [...seen].filter(([, count]) => count > 20).sort((one, two) => two[1] - one[1]).map(([colour]) => colour) \
          })(readPixels())";
        serde_json::from_value(self.read(script).await).unwrap()
    }

    /// For each of some squares across the canvas, whether a stroke passes through it.
    async fn inked_squares(&self) -> Vec<Value> {
        let script = "(({ at }) => Array.from({ length: 400 }, (_, square) => Array.from({ length: 1600 }).some((_, pixel) => \
            at((square % 20) * 40 + (pixel % 40), Math.floor(square / 20) * 40 + Math.floor(pixel / 40))[0] < 128)))(readPixels())";
        serde_json::from_value(self.read(script).await).unwrap()
    }

    async fn link_field(&self, name: &str) -> String {
        self.settle().await;
        self.string(&format!("new URLSearchParams(location.hash.slice(1)).get('{name}') ?? ''")).await
    }
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_curve_is_zoomed_to_single_steps_at_depth_1000() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    for (preset, depth) in [("koch-snowflake", ""), ("gosper-curve", ""), ("fractal-plant", "&depth=1000")] {
        browser.explore(&format!("#v=4&fractal={preset}{depth}")).await;
        let leaps = "for (let left = 30; left > 0; left--) $('#canvas').dispatchEvent(new KeyboardEvent('keydown', { key: 'PageUp' }))";
        // All 900 at once would keep a busy machine's page from its answers for so long that it gives up on them.
        for _ in 0..30 {
            browser.run(leaps).await;
        }
        browser.settle().await;
        browser.press("#zoom-out").await;
        assert_eq!([browser.link_field("level").await, browser.text("#view-error").await], ["1000", ""], "{preset}");
        assert!(
            browser.view().await["zoom"] > 10.0 && browser.colours().await.contains(&"27,36,51".into()),
            "{preset}"
        );
        browser.assert_link_is_true().await;
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn more_depth_leaves_the_picture_where_it_was() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    // The first two turn at each level, the third is mirrored, and the last is closed.
    for preset in ["dragon-curve", "gosper-curve", "sierpinski-arrowhead", "koch-snowflake"] {
        browser.explore(&format!("#v=4&fractal={preset}")).await;
        browser.act(wheel([700, 250], -240, 1)).await;
        let (before, level) = (browser.inked_squares().await, browser.link_field("level").await);
        // A finer grain gives the same view more depth.
        browser.explore(&(browser.string("location.hash").await + "&grain=0.07")).await;
        browser.act(wheel([700, 250], -1, 1)).await;
        let differing = before.iter().zip(browser.inked_squares().await).filter(|(one, two)| *one != two).count();
        assert!(browser.link_field("level").await != level && differing < 24, "{preset}: {differing} differ");
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_click_gives_a_points_number_and_a_drag_moves_the_curve() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    // A step is 64 pixels, and the point (5, 0) lies one step to the right of the centre and two below it.
    browser.explore("#v=4&fractal=hilbert-curve&depth=3&level=3&x=4&y=2&zoom=6").await;
    let beside = |right: i32, down: i32| [CENTRE[0] + right, CENTRE[1] + down];
    browser.act(json!([stroke("mouse", "mouse", beside(70, 124), beside(70, 124))])).await;
    browser.until("$('#point').value").await;
    assert_eq!([browser.value("#point").await, browser.text("#coordinates").await], ["59", "x = 5, y = 0"]);
    browser.act(json!([stroke("mouse", "mouse", CENTRE, beside(-128, 64))])).await;
    assert_eq!(
        [browser.link_field("x").await, browser.link_field("y").await, browser.value("#point").await],
        ["6", "3", "59"]
    );
    browser.act(json!([stroke("mouse", "mouse", beside(300, 300), beside(300, 300))])).await;
    browser.until("$('#coordinates').textContent.startsWith('No point')").await;
    browser.fill("#point", "63").await;
    browser.press("#to-point").await;
    assert_eq!([browser.link_field("x").await, browser.link_field("y").await], ["7", "0"]);

    // At another depth the number would be that of another point.
    browser.press("#auto").await;
    browser.type_into("#canvas", HOME).await;
    browser.fill("#point", "7").await;
    browser.type_into("#canvas", PAGE_UP).await;
    assert!(browser.text("#coordinates").await.ends_with("That point is of depth 6."));

    browser.explore("#v=4&fractal=koch-snowflake&depth=4&level=4&x=40&y=-23&zoom=7").await;
    assert_eq!(browser.text("#blank-text").await, "No stroke is in view.");
    browser.press("#to-detail").await;
    assert!(!browser.is_shown("#blank").await && browser.colours().await.len() > 1);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_curve_follows_the_theme_and_takes_colours_a_gradient_and_a_heading() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.darken().await;
    browser.explore("#v=4&fractal=gosper-curve&depth=2").await;
    assert_eq!(browser.colours().await[..2], ["17,21,28", "219,226,236"]);
    browser.paste("#line-colours label:nth-child(2) input", "#ff0000").await;
    assert!(browser.colours().await.contains(&"255,0,0".into()));
    browser.fill("#point", "1").await;
    browser.fill("#heading", "90").await;
    assert_eq!(browser.text("#coordinates").await, "x = 0, y = 1");
    browser.assert_link_is_true().await;
    for paint in ["rainbow", "gradient"] {
        browser.press(&format!("#paint [value={paint}]")).await;
        let colours = browser.colours().await;
        assert!(colours.len() > 20 && !colours.contains(&"219,226,236".into()), "{paint}");
        browser.assert_link_is_true().await;
    }
    let svg = String::from_utf8(browser.download("gosper-curve-depth-2.svg").await).unwrap();
    assert!(svg.contains("#11151c"), "{svg}");
    browser.finish(false).await;
}
