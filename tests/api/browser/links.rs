//! The address bar: links that people keep, damaged ones, and the browser's history.

use serde_json::json;

use super::driver::Browser;
use super::user::{PAGE_UP, PICTURE, stroke, wheel};
use crate::support::Service;

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_link_reopens_the_same_picture_at_depth_200() {
    let service = Service::with("--max-depth 200").await;
    let browser = Browser::start(&service).await;
    browser.explore("#fractal=thue-morse").await;
    browser.act(wheel([611, 207], -300, 10)).await;
    browser.act(json!([stroke("mouse", "mouse", [700, 300], [653, 271])])).await;
    // The last presses are past the server's limit, and only enlarge the cells.
    browser.type_into("#canvas", &PAGE_UP.repeat(183)).await;
    assert!(browser.assert_shows(&service, "/fractal/region?preset=thue-morse").await.starts_with("depth=200&"));

    browser.unfold("share").await;
    let picture = browser.string(PICTURE).await;
    let link = browser.copied("#copy-link").await;
    assert_eq!(link, browser.string("location.href").await);
    browser.explore(link.strip_prefix(&browser.base).unwrap()).await;
    assert!(browser.string(PICTURE).await == picture);
    browser.finish(false).await;
}

/// People keep links, so these must open as they do here in every later release.
#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn links_of_every_version_keep_their_meaning() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let cases = [
        (
            "v=1&fractal=carpet&n=4&k=2&depth=3&row=20.250&col=30.500&cell=40",
            "/carpet/region?n=4&k=2",
            "depth=3&r1=10&r2=29&c1=20&c2=40",
        ),
        (
            "v=1&fractal=mask&mask=X./XX&depth=2&row=2.000&col=2.000&cell=100",
            "/fractal/region?mask=X./XX",
            "depth=2&r1=0&r2=3&c1=0&c2=3",
        ),
        (
            "v=2&fractal=carpet&n=4&k=2&depth=3&level=3&row=20.250&col=30.500&cell=40",
            "/carpet/region?n=4&k=2",
            "depth=3&r1=10&r2=29&c1=20&c2=40",
        ),
        (
            "v=2&fractal=rule&rule=.:../..,X:X./XX&start=X./.X&level=9&row=500.000&col=500.000&cell=3",
            "/fractal/region?mask=X./XX&start=X./.X",
            "depth=9&r1=367&r2=632&c1=361&c2=638",
        ),
        (
            "v=3&fractal=rule&rule=.:../..,X:X./XX&start=X./.X&level=9&row=500.000&col=500.000&cell=3&screen=500x500",
            "/fractal/region?mask=X./XX&start=X./.X",
            "depth=9&r1=367&r2=632&c1=361&c2=638",
        ),
        (
            "v=4&fractal=rule&rule=.:../..,X:X./XX&start=X./.X&level=9&row=500.000&col=500.000&cell=3&grain=0.9&components=X",
            "/fractal/region?mask=X./XX&start=X./.X",
            "depth=9&r1=367&r2=632&c1=361&c2=638",
        ),
    ];
    for (link, region, window) in cases {
        browser.explore(&format!("#{link}")).await;
        assert_eq!(browser.assert_shows(&service, region).await, window);
        assert_eq!(browser.text("#link-error").await, "");
    }
    // Before version 4 a solid opened at a layer, and a curve with no angle took right angles.
    browser.explore("#v=3&fractal=menger-sponge&depth=2").await;
    browser.assert_shows_whole(&service, "/solid/region?preset=menger-sponge&depth=2&z2=0").await;
    for (link, place) in [
        ("v=3&fractal=rule&rule=F:F%2BF,%2B:%2B&start=F&point=2", "x = 1, y = 1"),
        ("v=3&fractal=koch-snowflake&angle=90&depth=1&point=2", "x = 1, y = 1"),
        (
            "v=4&fractal=dragon-curve&heading=90&gradient=1d70d6,f77f00&lines=F:000080&point=1&level=16&turn=-180&x=-21.5&y=10&zoom=3",
            "x = 0, y = 1",
        ),
    ] {
        browser.explore(&format!("#{link}")).await;
        assert_eq!([browser.text("#coordinates").await, browser.text("#link-error").await], [place, ""], "{link}");
    }
    // The rows, columns and count that release 0.1.0 showed for each, on this screen.
    let partial = [
        ("v=1&fractal=cantor-set&depth=3&row=0.500&col=13.500&cell=20&pattern=X?X", ["0 to 0", "0 to 26", "4"]),
        // This one is as release 0.3.0 showed it: cells, not a curve, and too narrow for their letters.
        ("v=2&fractal=rule&rule=F:F%2B,%2B:%2BF&start=F&pattern=F", ["0 to 0", "0 to 255", "128"]),
        ("fractal=vicsek&depth=3&pattern=x", ["0 to 26", "0 to 26", "125"]),
        ("n=25&k=3&pattern=1", ["0 to 624", "0 to 624", "11,169"]),
        ("depth=12&pattern=1/0/1", ["176,947 to 177,347", "265,512 to 265,928", "3,435,902,978"]),
        ("fractal=sierpinski-triangle&depth=12&cell=8&pattern=X", ["1,998 to 2,098", "1,996 to 2,100", "531,441"]),
        ("fractal=cantor-dust&row=3&cell=10&pattern=X", ["0 to 43", "79 to 163", "1,024"]),
    ];
    for (link, expected) in partial {
        browser.explore(&format!("#{link}")).await;
        browser.unfold("share").await;
        assert_eq!(
            [browser.text("#rows").await, browser.text("#columns").await, browser.text("#total").await],
            expected,
            "{link}"
        );
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_first_version_link_to_a_whole_grid_opens_whole() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let link = |cell: &str| format!("#v=1&fractal=carpet&n=3&k=1&depth=5&row=121.500&col=121.500&cell={cell}");
    for (width, height, cell) in [(1366, 657, "3.09465"), (932, 430, "3.09465"), (1280, 800, "3.7")] {
        browser.resize(width, height, 2).await;
        browser.explore(&link(cell)).await;
        browser.assert_shows_whole(&service, "/carpet/region?s=5").await;
    }
    // One press of the zoom button, on a screen of this size.
    browser.explore(&link("4.64198")).await;
    assert!(browser.assert_shows(&service, "/carpet/region?").await.starts_with("depth=5&r1=35&"));
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_faulty_link_gives_a_message_and_a_picture_and_is_not_overwritten() {
    let service = Service::with("--max-depth 6").await;
    let browser = Browser::start(&service).await;
    let cases = [
        ("fractal=vicsek&pattern=X&cell=0.5&depth=4", "“cell=0.5”", "625"),
        ("fractal=vicsek&pattern=X&depth=8&row=3280&col=3280&cell=3", "stops at 6", "15,625"),
        ("n=4&k=1&depth=1&pattern=11", "centre must be 2", "2"),
        ("v=2&fractal=koch&depth=1&pattern=0", "no such fractal", "8"),
        ("v=2&fractal=rule&rule=a:ab&depth=1&pattern=X", "“b”, which has no block", "7"),
        ("v=2&depth=1&row=1&pattern=0", "incomplete", "8"),
        ("v=2&depth=1&density=Q&pattern=0", "“density=Q”", "8"),
        ("v=2&fractal=rule&depth=1&pattern=X", "has no rule", "7"),
        ("v=2&fractal=rule&rule=a:aa/ab,b:bb/bb&colors=Q:ff0000&depth=1&pattern=a", "“colors=Q:ff0000”", "3"),
        ("v=2&fractal=vicsek&n=5&depth=1&pattern=X", "“n=5”", "5"),
        ("v=2&depth=1&depth=2&pattern=0", "“depth=2”", "8"),
    ];
    for (fields, fault, count) in cases {
        let link = format!("#{fields}");
        browser.explore(&link).await;
        assert!(browser.text("#link-error").await.contains(fault), "{link}");
        assert_eq!([browser.text("#total").await, browser.string("location.hash").await], [count, &link]);
        assert!(browser.read("readPixels().box.width").await.as_u64() > Some(700), "{link}");
        browser.click("#zoom-in").await;
        assert_eq!(browser.text("#link-error").await, "");
    }
    browser.explore("#v=5&depth=3").await;
    assert!(browser.text("#link-error").await.contains("newer version"));
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn history_stays_in_order_however_fast_it_is_walked() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=vicsek").await;
    browser.click("#presets option:nth-child(2)").await;
    browser.click("#presets option:nth-child(4)").await;
    // A save is still waiting when the first Back comes.
    let hurry = "$('#zoom-in').click(); $('#zoom-in').click(); \
        addEventListener('popstate', () => history.back(), { once: true }); history.back()";
    browser.run(hurry).await;
    for name in ["vicsek", "sierpinski-triangle", "cantor-set"] {
        browser.until(&format!("$('#fractal').value === '{name}'")).await;
        browser.settle().await;
        assert!(browser.string("location.hash").await.contains(name));
        browser.run("history.forward()").await;
    }
    browser.finish(false).await;
}
