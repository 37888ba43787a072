//! What the picture shows is true, and there is something to see.

use serde_json::Value;

use super::driver::Browser;
use super::sharing::greens;
use super::user::wheel;
use crate::support::Service;

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn ancestors_are_dark_where_the_density_of_the_dark_symbol_is_greater() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    // Each cell that is drawn is one pixel. The window's size keeps it in line with the screen's own.
    let mut compared = 0;
    for (preset, dark, side) in [
        ("haferman", '1', 243),
        ("squiral", '1', 243),
        ("sierpinski-carpet", 'X', 243),
        ("cantor-dust", 'X', 243),
        ("vicsek", 'X', 243),
        ("sierpinski-triangle", 'X', 256),
    ] {
        browser.resize(800 + side % 2, 400 + side % 2, 1).await;
        for depth in [9, 10, 29, 30] {
            browser.explore(&format!("#v=3&fractal={preset}&depth={depth}&level=0&row=0.5&col=0.5&cell={side}")).await;
            let density = format!("/fractal/density?preset={preset}&depth={depth}&width={side}&of={dark}");
            let counts = service.get(&density).await.json()["counts"].take();
            let counts = counts.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
            let counts: Vec<u128> = counts.map(|count| count.as_str().unwrap().parse().unwrap()).collect();
            let most = counts.iter().max().unwrap();
            let expected: Value = counts.iter().map(|count| count == most).collect();
            let seen = browser.read(&format!("readWhole({side}, {side}).flat().map((hex) => hex < '8')")).await;
            assert!(seen == expected, "{preset} at depth {depth}");
            compared += usize::from(counts.iter().any(|count| count < most));
        }
    }
    assert_eq!(compared, 24);
    browser.finish(false).await;
}

/// At each odd step the rule turns most of its light cells dark, and its dark ones light.
#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn ancestors_have_as_much_ink_as_the_cells_that_they_stand_for() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let ink = |greens: &[u8]| {
        let mean =
            greens.iter().map(|&green| f64::from(green)).sum::<f64>() / f64::from(u32::try_from(greens.len()).unwrap());
        (255.0 - mean) / f64::from(255 - 0x24)
    };
    for (depth, name) in [(6, "6"), (7, "6-standing-for-7"), (8, "6-standing-for-8"), (999, "6-standing-for-999")] {
        browser.explore(&format!("#v=3&fractal=haferman&depth={depth}")).await;
        browser.unfold("share").await;
        let screen = browser.read("readWhole(752, 752).flat().map((hex) => parseInt(hex.slice(2, 4), 16))").await;
        let saved = greens(browser.download(&format!("haferman-depth-{name}.png")).await).2;
        for share in [ink(&serde_json::from_value::<Vec<u8>>(screen).unwrap()), ink(&saved)] {
            assert!((share - 9.0 / 14.0).abs() < 0.02, "{share} at depth {depth}");
        }
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_pattern_stays_where_its_symbols_exist_and_comes_back_the_same() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=3&pattern=000/010/000").await;
    for (fractal, pattern) in [
        ("haferman", "000\n010\n000"),
        ("vicsek", "XXX\nX.X\nXXX"),
        ("haferman", "000\n010\n000"),
        ("menger-sponge", "XXX\nX.X\nXXX"),
        ("carpet", "000\n010\n000"),
    ] {
        browser.choose(fractal).await;
        assert_eq!(browser.value("#pattern").await, pattern, "{fractal}");
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn the_zoom_buttons_and_keys_keep_detail_in_view_at_a_fixed_depth() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let has_detail = "new Set(readWhole(9, 9).flat()).size > 1";
    for by_key in [false, true] {
        browser.explore("#v=3&depth=5").await;
        // The mouse rests on the middle hole.
        browser.act(wheel([784, 400], 0, 1)).await;
        for presses in 1..=18 {
            if by_key {
                browser.type_into("#canvas", "+").await;
            } else {
                browser.click("#zoom-in").await;
            }
            if presses % 2 == 0 {
                assert!(
                    browser.read(has_detail).await == true && !browser.is_shown("#blank").await,
                    "{presses}, {by_key}"
                );
            }
        }
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_blank_picture_is_avoided_or_explained_and_never_covers_a_match() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=3&depth=3").await;
    browser.unfold("rule").await;
    let triangle = "{0: [[0,0],[0,0]], 1: [[1,0],[1,1]]}";
    browser.paste_rule(triangle, 3).await;
    browser.assert_shows_whole(&service, "/fractal/region?mask=X./XX&depth=3").await;
    browser.paste("#rule-text", &format!("{triangle}\nstart:0")).await;
    assert!(browser.is_shown("#blank").await && !browser.is_shown("#to-detail").await);
    assert_eq!(browser.text("#blank-text").await, "Every cell of this grid is “0”. Try another start.");

    browser.explore("#v=3&fractal=vicsek&pattern=.").await;
    browser.press("#next").await;
    assert!(browser.text("#match").await.starts_with("Match 1,") && !browser.is_shown("#blank").await);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_census_that_is_too_long_to_list_says_what_to_change_on_the_page() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    browser.unfold("census").await;
    browser.paste("#census-rows", "64").await;
    browser.paste("#census-columns", "64").await;
    browser.click("option[value=rarest]").await;
    let message = browser.text("#census-error").await;
    let side = message.split(' ').find(|word| word.parse::<u8>().is_ok()).unwrap();
    let advice =
        format!("There are too many patterns of this size to list them all. Try {side} rows and {side} columns.");
    assert_eq!(message, advice);
    browser.paste("#census-rows", side).await;
    browser.paste("#census-columns", side).await;
    assert!(browser.text("#census-error").await.is_empty() && browser.is_shown("#gallery button").await);
    browser.finish(true).await;
}
