//! Words, unequal blocks, solids and curves: each is drawn, searched, shared and downloaded.

use super::driver::Browser;
use super::sharing::greens;
use super::user::{PAGE_UP, PICTURE, RIGHT};
use crate::support::{Picture, Service};

impl Browser {
    /// Asserts that the copied link shows the same picture.
    pub async fn assert_link_is_true(&self) {
        self.settle().await;
        let picture = self.string(PICTURE).await;
        let link = self.share_with(1200, 800).await;
        assert!(self.string(PICTURE).await == picture && self.text("#link-error").await.is_empty(), "{link}");
        self.unfold_all().await;
    }
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_word_is_a_strip_whose_letters_can_be_read() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    browser.choose("fibonacci").await;
    assert!(browser.text("#letters").await.starts_with("In view: 0100101001001"));
    browser.assert_shows_whole(&service, "/fractal/region?preset=fibonacci&depth=8").await;
    browser.unfold_all().await;
    let svg = String::from_utf8(browser.download("fibonacci-depth-8.svg").await).unwrap();
    assert_eq!([svg.matches(">&#48;</text>").count(), svg.matches(">&#49;</text>").count()], [34, 21]);
    assert!(browser.text("#distinct").await.starts_with("3 different at depth 8"));
    browser.paste("#pattern", "101").await;
    assert_eq!(browser.text("#total").await, "8");

    browser.type_into("#canvas", &PAGE_UP.repeat(200)).await;
    let bounds = browser.text("#columns").await;
    let bounds = if bounds.contains('…') { browser.copied("#copy-columns").await } else { bounds };
    let (first, last) = bounds.split_once(' ').unwrap();
    let region = format!("/fractal/region?preset=fibonacci&depth=208&c1={first}&c2={last}&format=text");
    assert_eq!(browser.text("#letters").await, format!("In view: {}", service.get(&region).await.text().trim()));
    browser.assert_link_is_true().await;
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn any_rule_or_mask_can_be_pasted() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=3&depth=3").await;
    browser.unfold_all().await;
    for (text, region) in [
        ("XXX/X.X/XXX", "/fractal/region?preset=sierpinski-carpet"),
        ("array([[1, 0],\n       [1, 1]], dtype=uint8)", "/fractal/region?mask=X./XX"),
        ("0->01, 1->0", "/fractal/region?preset=fibonacci"),
        ("0:01/10,1:0/1\nstart:0", ""),
        ("0:01,1:", "/fractal/region?rule=0:01,1:&start=0"),
        ("0:1,1:0\nstart:01/00", "/fractal/region?rule=0:1,1:0&start=01/00"),
        ("XXX/X.X/XXX//X.X/.../X.X//XXX/X.X/XXX", "/solid/region?preset=menger-sponge&z2=0"),
        ("XX\nX.\n\n.X\n..", "/solid/region?mask=XX/X.//.X/..&z2=0"),
        ("[[[1,1],[1,0]],[[0,1],[0,0]]]", "/solid/region?mask=XX/X.//.X/..&z2=0"),
        ("{0:[[[0,0]],[[0,0]]],1:[[[1,0]],[[1,1]]]}", "/solid/region?mask=X.//XX&z2=0"),
    ] {
        browser.paste_rule(text, 3).await;
        if region.starts_with("/solid") {
            browser.press("#view-layer").await;
        }
        let message = browser.text("#rule-text-error").await;
        assert_eq!(message.is_empty(), !region.is_empty(), "{text}: {message}");
        if !region.is_empty() {
            browser.assert_shows_whole(&service, &format!("{region}&depth=3")).await;
            browser.assert_link_is_true().await;
        }
    }

    browser.paste("#rule-text", "a:ab/cd,b:a/c,c:ab,d:a").await;
    browser.paste("#pattern", "d").await;
    for (depth, count, note) in [("5", "25", "Every cell"), ("30", "692,290,561,600", "share of “a”")] {
        browser.paste("#depth", depth).await;
        assert!(browser.text("#total").await == count && browser.text("#depth-note").await.contains(note), "{depth}");
    }
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_solid_is_seen_by_layers_or_as_an_x_ray_and_is_counted_whole() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let layer = |z: u8| format!("/solid/region?preset=menger-sponge&depth=2&z1={z}&z2={z}");
    browser.explore("#v=2&fractal=menger-sponge&depth=2").await;
    browser.assert_shows_whole(&service, &layer(0)).await;
    browser.type_into("#canvas", "]]]][").await;
    browser.assert_shows_whole(&service, &layer(3)).await;
    browser.type_into("#layer-slider", RIGHT).await;
    browser.assert_shows_whole(&service, &layer(4)).await;
    browser.assert_link_is_true().await;
    assert_eq!(browser.value("#layer").await, "4");
    assert!(!browser.download("menger-sponge-depth-2-layer-4.png").await.is_empty());
    browser.fill("#layer", "9").await;
    assert_eq!(browser.text("#layer-error").await, "The layer must be a whole number from 0 to 8.");

    browser.fill("#layer", "2").await;
    browser.paste("#pattern", "X\n\n.").await;
    let count = async |window: &str| {
        service.get(&format!("/solid/count?preset=menger-sponge&depth=2&pattern=X//.{window}")).await.json()["count"]
            .take()
    };
    assert_eq!(browser.text("#total").await, count("").await);
    assert_eq!(browser.text("#in-view").await, count("&z1=2&z2=3").await);
    let before: u32 = count("&z2=2").await.as_str().unwrap().parse().unwrap();
    browser.press("#next").await;
    assert!(browser.text("#match").await.starts_with(&format!("Match {}, at layer 2,", before + 1)));
    browser.press("#previous").await;
    // No cube of layer 1 has a hole behind it.
    assert_eq!(browser.value("#layer").await, "0");
    let census =
        service.get("/solid/census?preset=menger-sponge&depth=2&layers=2&height=2&width=2&limit=1&format=text");
    assert_eq!(census.await.text().trim().split_once(' ').unwrap().1, browser.value("#gallery button").await);

    browser.press("#clear").await;
    browser.press("#fit").await;
    browser.press("#view-x-ray").await;
    // Through the sponge, a line meets 9, 6, 4 or no cubes.
    assert_eq!(browser.read("new Set(readWhole(9, 9).flat()).size").await, 4);
    browser.assert_link_is_true().await;
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_solid_opens_in_its_isometric_view_and_is_saved_as_stl() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    browser.choose("menger-sponge").await;
    browser.paste("#depth", "2").await;
    browser.assert_link_is_true().await;
    let region = "/solid/region?preset=menger-sponge&depth=2";
    let expected = service.get(&format!("{region}&colors=X:1b2433&format=png")).await;
    let [saved, expected] =
        [browser.download("menger-sponge-depth-2.png").await, expected.bytes().to_vec()].map(greens);
    assert!(saved == expected);
    assert!(
        browser.download("menger-sponge-depth-2.stl").await
            == service.get(&format!("{region}&format=stl")).await.bytes()
    );

    // The theme shows around it, and the top of the picture is its top corner.
    browser.darken().await;
    browser.until("$('#canvas').getContext('2d').getImageData(9, 9, 1, 1).data.join() === '17,21,28,255'").await;
    assert!(browser.read("readPixels().at(416, 60)[1]").await.as_u64() > Some(200));
    browser.paste("#depth", "9").await;
    assert!(browser.text("#depth-note").await.contains("depth 6 is drawn"));
    browser.press("#download-stl").await;
    assert!(browser.text("#download-error").await.contains("Depth 5 would do"));
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_word_and_a_grid_can_be_entered_at_any_place() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=4&fractal=fibonacci&depth=1000").await;
    browser.press("#go").await;
    assert!(browser.text("#letters").await.starts_with("In view: 0100101001001"));
    browser.explore("#v=4&depth=30").await;
    browser.fill("#go-rows", "3e15").await;
    assert!(browser.text("#go-rows-error").await.contains("to 205,891,132,094,648"));
    browser.fill("#go-rows", "1,000,000").await;
    browser.fill("#go-columns", "77").await;
    let view = browser.view().await;
    assert_eq!([view["level"], view["row"], view["col"]].map(|value| value.to_string()), ["30", "1000000.5", "77.5"]);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_curve_is_drawn_and_a_point_is_marked_and_read() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let has_ring = "(({ at, width, height }) => { let found = false; \
        for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) found ||= at(x, y)[0] > 200 && at(x, y)[2] < 50; \
        return found })(readPixels())";
    browser.explore("").await;
    browser.unfold_all().await;
    browser.paste("#rule-text", "axiom: F\nF -> F+F--F+F").await;
    browser.fill("#angle", "60").await;
    browser.fill("#depth", "2").await;
    assert_eq!(browser.read(has_ring).await, false);
    browser.fill("#point", "8").await;
    assert_eq!(browser.text("#coordinates").await, "x = 4.5, y = 2.598076211");
    assert_eq!(browser.read(has_ring).await, true);
    browser.assert_link_is_true().await;
    let expected = service
        .get("/fractal/curve?rule=F:F%2BF--F%2BF&start=F&angle=60&depth=2&mark=8&width=832&colors=F:1b2433&format=png")
        .await;
    let saved = browser.download("rule-depth-2.png").await;
    assert!(Picture::decode(&saved).colours() == Picture::decode(expected.bytes()).colours());
    browser.paste("#pattern", "F--F").await;
    assert_eq!(browser.text("#total").await, "5");

    for (field, text, message) in
        [("point", "17", "from 0 to 16"), ("angle", "sixty", "must be degrees"), ("turtle", "F:fly", "fly")]
    {
        browser.fill(&format!("#{field}"), text).await;
        assert!(browser.text(&format!("#{field}-error")).await.contains(message), "{field}");
        browser.press("#undo").await;
    }
    browser.press("#as-curve").await;
    assert!(browser.text("#letters").await.starts_with("In view: F+F--F+F+F"));
    browser.assert_link_is_true().await;

    browser.choose("dragon-curve").await;
    browser.fill("#depth", "30").await;
    browser.fill("#point", "1e9").await;
    assert_eq!(browser.text("#coordinates").await, "x = 9648, y = -31504");
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn an_l_system_is_read_with_its_labels_or_the_wrong_line_is_named() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=3&fractal=dragon-curve&angle=45&draw=cells&depth=1").await;
    browser.unfold_all().await;
    for text in [
        "Axiom: F\nRules: F -> F+F--F+F\nAngle: 60",
        "variables : F\nconstants : + −\nstart : F\nrules : (F → F+F−−F+F)\nangle : 60°",
        "angle: 60 degrees\naxiom: F\nF=F+F--F+F",
        "angle:60\n{'F': 'F+F--F+F'}",
    ] {
        browser.paste("#rule-text", text).await;
        assert_eq!(browser.text("#rule-text-error").await, "", "{text}");
        browser.paste("#point", "2").await;
        assert_eq!(browser.text("#coordinates").await, "x = 1.5, y = 0.866025404", "{text}");
    }
    for (line, named) in
        [("angle: 22,5", "line 1, the angle"), ("angle: abc", "line 1, the angle"), ("colour: red", "colour")]
    {
        browser.paste("#rule-text", &format!("{line}\nF -> F+F--F+F")).await;
        assert!(browser.text("#rule-text-error").await.contains(named), "{line}");
    }

    // A curve that cannot be drawn says why on the picture, which is all that a phone may show, and is not shared.
    for (text, why) in [("F:F+F[F\nangle:90", "pair"), ("A -> B-A-B\nB -> A+B+A\nangle: 60", "as in A:draw")] {
        browser.paste("#rule-text", text).await;
        assert!(browser.text("#view-error").await.contains(why), "{text}");
        assert_eq!(browser.read("$('#copy-curl').ariaDisabled").await, "true", "{text}");
    }
    browser.paste("#turtle", "A:draw, B:draw").await;
    assert_eq!(browser.text("#view-error").await, "");
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_layer_follows_the_depth_and_a_deep_word_offers_its_letters() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=3&fractal=menger-sponge&depth=2").await;
    browser.fill("#layer", "20").await;
    browser.paste("#depth", "3").await;
    assert_eq!(browser.text("#layer-error").await, "");
    browser.assert_shows_whole(&service, "/solid/region?preset=menger-sponge&depth=3&z1=20&z2=20").await;
    browser.fill("#layer", "5").await;
    browser.paste("#depth", "4").await;
    browser.press("#view-x-ray").await;
    assert_eq!(browser.value("#layer").await, "15");

    browser.choose("fibonacci").await;
    browser.paste("#depth", "100").await;
    browser.press("#to-auto").await;
    assert!(browser.text("#letters").await.starts_with("In view: 0100101001001"));
    browser.finish(false).await;
}
