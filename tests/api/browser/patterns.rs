//! Searching for a pattern, its series, and the gallery of them all.

use num_bigint::BigUint;
use serde_json::json;

use super::driver::Browser;
use crate::support::Service;

/// How many different colours of outline the canvas has.
const OUTLINE_COLOURS: &str = "(() => { const { at, width, height } = readPixels(), seen = new Set(); \
    for (let y = 0; y < height; y += 3) for (let x = 0; x < width; x++) seen.add(String(at(x, y))); \
    return ['232,89,12,255', '28,126,214,255', '47,158,68,255'].filter((colour) => seen.has(colour)).length })()";

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_pattern_is_counted_outlined_explained_and_stepped_through() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=cantor-dust&depth=2").await;
    assert_eq!(browser.read(OUTLINE_COLOURS).await, 0);
    browser.unfold("pattern").await;
    browser.type_into("#pattern", "X . . . x").await;
    assert_eq!([browser.text("#total").await, browser.text("#in-view").await], ["4", "4"]);
    assert_eq!(browser.read(OUTLINE_COLOURS).await, 1);
    let series = [browser.text("#formula").await, browser.text("#recurrence").await, browser.text("#frequency").await];
    assert_eq!(series, ["1/4·4^n, from depth 2", "a(n) = 4·a(n−1), from depth 3", "Tends to 0 a cell"]);
    assert_eq!(browser.copied("#copy-formula").await, "1/4*4^n  # from depth 2");
    assert_eq!(browser.text("#plot circle[r=\"4.5\"]").await, "4 at depth 2");
    for (button, place) in
        [("next", "1, at row 0"), ("next", "2, at row 2"), ("previous", "1, at row 0"), ("previous", "4, at row 8")]
    {
        browser.click(&format!("#{button}")).await;
        assert_eq!(browser.text("#match").await, format!("Match {place} and column 2."));
    }

    browser.fill("#depth", "1000").await;
    browser.click("#fit").await;
    assert!(browser.text("#total").await.ends_with("(602 digits)"));
    assert_eq!(browser.copied("#copy-total").await, BigUint::from(4u8).pow(999).to_string());
    browser.click("#next").await;
    assert!(browser.view().await["level"] > 999.0 && browser.read(OUTLINE_COLOURS).await == 1);

    // A cell goes from ink to `?`, and a spare one grows the pattern.
    browser.click("#sketch button:nth-child(1)").await;
    browser.click("#sketch button:nth-child(8)").await;
    assert_eq!(browser.value("#pattern").await, "?...X\n.X...");

    // Stepping begins in the view, and knows how many came before.
    browser.explore("#v=2&fractal=cantor-dust&depth=4&level=4&row=78.000&col=78.000&cell=100&pattern=X.X").await;
    browser.click("#next").await;
    assert_eq!(browser.text("#match").await, "Match 112, at row 74 and column 78.");
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn overlapping_matches_differ_and_a_pattern_keeps_its_meaning() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&depth=2&pattern=00/00").await;
    assert_eq!(
        (browser.text("#total").await.as_str(), browser.read(OUTLINE_COLOURS).await.as_u64() > Some(1)),
        ("16", true)
    );
    for (option, pattern) in [("#presets option", "XX\nXX"), ("option[value=carpet]", "00\n00")] {
        browser.click(option).await;
        browser.paste("#depth", "2").await;
        assert_eq!([browser.value("#pattern").await, browser.text("#total").await], [pattern, "16"]);
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_pattern_too_long_for_a_url_is_counted() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&depth=7&pattern=0").await;
    let pattern = service.get("/carpet/region?s=7&r2=299&c2=299&format=text").await.text();
    browser.paste("#pattern", &pattern).await;
    let count = service.ask("/carpet/count", json!({ "s": 7, "pattern": pattern })).await["count"].take();
    assert!(count != "0" && browser.text("#total").await == count);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn the_gallery_lists_the_census_and_a_click_searches() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=squiral&depth=4").await;
    browser.unfold("census").await;
    browser.fill("#census-rows", "3").await;
    browser.fill("#census-columns", "3").await;
    assert!(browser.text("#distinct").await.starts_with("70 different at depth 4; these are the 24 most"));
    browser.click("#more").await;
    browser.settle().await;
    let listed = "[...$('#gallery').children].map((tile) => `${tile.textContent} ${tile.value}\\n`).join('')";
    let census =
        service.get("/fractal/census?preset=squiral&depth=4&height=3&width=3&limit=99&format=text").await.text();
    assert_eq!(browser.string(listed).await, census);

    browser.click("#gallery button:nth-child(5)").await;
    let (count, pattern) = census.lines().nth(4).unwrap().split_once(' ').unwrap();
    assert_eq!([browser.text("#total").await, browser.value("#pattern").await], [count, &pattern.replace('/', "\n")]);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn components_are_counted_with_their_formula() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let shown = async || [browser.text("#components-count").await, browser.text("#components-formula").await];
    browser.explore("#v=4&fractal=sierpinski-carpet&depth=4").await;
    browser.unfold("pattern").await;
    browser.press("#components-of option:nth-child(2)").await;
    assert_eq!(shown().await, ["585", "1/7·8^n − 1/7"]);

    browser.explore("#v=4&fractal=rule&rule=.:.../.../...,X:XX./.XX/X.X&start=X&depth=6&components=X").await;
    browser.press("#by-corners").await;
    browser.share_with(1200, 800).await;
    assert_eq!(shown().await[0], "1,093");
    browser.press("#by-corners").await;
    browser.press("#components-of option:nth-child(2)").await;
    let count = service.get("/fractal/count?mask=XX./.XX/X.X&depth=6&components=.&format=text").await.text();
    let [shown_count, formula] = shown().await;
    assert!(shown_count.replace(',', "") == count.trim() && formula.starts_with("No formula"), "{formula}");
    browser.finish(true).await;
}
