//! Taking the view elsewhere.

use std::process::Command;

use super::driver::Browser;
use super::user::{PAGE_UP, wheel};
use crate::support::{Picture, Service, eventually};

/// A PNG's width, height, and green samples.
pub fn greens(png: Vec<u8>) -> (u32, u32, Vec<u8>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels.chunks(frame.color_type.samples()).map(|pixel| pixel[1]).collect())
}

#[tokio::test]
#[ignore = "needs a browser, its driver and rsvg-convert on PATH"]
async fn downloads_are_what_the_screen_shows() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.darken().await;
    for (link, name, size) in [
        ("fractal=vicsek&depth=4&level=4&row=40.500&col=40.500&cell=20&pattern=XXX", "vicsek-depth-4", (832, 800)),
        ("fractal=cantor-set&depth=4&level=4&row=0.500&col=40.500&cell=8", "cantor-set-depth-4", (648, 96)),
        (
            "fractal=cantor-dust&depth=99&level=4&row=40.500&col=40.500&cell=20&density=X",
            "cantor-dust-depth-99",
            (832, 800),
        ),
    ] {
        browser.explore(&format!("#v=2&{link}")).await;
        browser.unfold("share").await;
        let [png, svg] = ["png", "svg"].map(|format| browser.scratch.0.join(format!("{name}.{format}")));
        browser.click("#download-png").await;
        browser.click("#download-svg").await;
        eventually("both are saved", async || png.exists() && svg.exists()).await;

        let script = "(({ at, box }) => Array.from({ length: box.width * box.height }, \
            (_, index) => at(box.x + index % box.width, box.y + Math.floor(index / box.width))[1]))(readPixels())";
        let screen: Vec<u8> = serde_json::from_value(browser.read(script).await).unwrap();
        let (width, height, saved) = greens(std::fs::read(png).unwrap());
        assert!((width, height) == size && saved == screen, "{name}: {width}×{height}");
        // Another renderer blends the edges of outlines a little differently.
        let (width, height, drawn) = greens(Command::new("rsvg-convert").arg(svg).output().unwrap().stdout);
        let differing = drawn.iter().zip(&screen).filter(|(drawn, shown)| drawn.abs_diff(**shown) > 60).count();
        assert!(
            (width, height) == size && differing < screen.len() / 500,
            "{name}: {width}×{height}, {differing} differ"
        );
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser, its driver and curl on PATH"]
async fn the_copied_command_fetches_the_view() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let fetch = async |link: &str| {
        browser.explore(link).await;
        browser.unfold("share").await;
        let mut shell = Command::new("sh");
        shell.args(["-c", &browser.copied("#copy-curl").await]).current_dir(&browser.scratch.0).env("no_proxy", "*");
        tokio::task::spawn_blocking(move || shell.output()).await.unwrap().unwrap().stdout
    };
    assert_eq!(fetch("#v=2&fractal=rule&rule=':'$/$$,$:$$/$$&depth=1").await, b"'$\n$$\n");

    // Each cell is then several of the screen's pixels, so none is blended.
    browser.resize(900, 400, 4).await;
    let presets = [
        "sierpinski-carpet",
        "sierpinski-triangle",
        "cantor-dust",
        "cantor-set",
        "vicsek",
        "thue-morse",
        "squiral",
        "haferman",
    ];
    for (preset, depth) in presets.into_iter().flat_map(|preset| [(preset, 12), (preset, 1000)]) {
        fetch(&format!("#v=2&fractal={preset}&depth={depth}")).await;
        let command = browser.string("navigator.clipboard.readText()").await;
        let drawn = command.split("&depth=").nth(1).unwrap().split('&').next().unwrap();
        let name = format!("{preset}-depth-{drawn}-standing-for-{depth}.png");
        let file = Picture::decode(&std::fs::read(browser.scratch.0.join(name)).unwrap());
        let hex = file.colours().iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat();
        let screen = browser.read(&format!("readWhole({}, {}).flat().join('')", file.size.0, file.size.1)).await;
        assert!(file.pixels.contains(&0) && file.pixels.contains(&1) && screen == hex, "{preset} at depth {depth}");
        browser.assert_has_proportions(&file, preset).await;
    }

    // Under blocks that are not square, the screen's cells are not square either.
    for link in ["rule=.:.../...,X:X.X/XXX&start=X&depth=12", "rule=.:../../..,X:X./XX/.X&start=X&depth=12&density=X"] {
        fetch(&format!("#v=3&fractal=rule&{link}")).await;
        let command = browser.string("navigator.clipboard.readText()").await;
        let file =
            Picture::decode(&std::fs::read(browser.scratch.0.join(command.rsplit(' ').next().unwrap())).unwrap());
        browser.assert_has_proportions(&file, link).await;
    }
    browser.finish(false).await;
}

impl Browser {
    async fn assert_has_proportions(&self, file: &Picture, what: &str) {
        let shape = self.read("(({ box }) => box.width / box.height)(readPixels())").await.as_f64().unwrap();
        let [height, width] = <[usize; 2]>::from(file.size).map(|side| f64::from(u32::try_from(side).unwrap()));
        assert!((width / height / shape - 1.0).abs() < 0.03, "{what} is {width}×{height}");
    }
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_phone_shows_the_outlines_and_letters_that_the_sender_saw() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let count = async |is_wanted: &str| {
        let script = format!(
            "(({{ at, width, height }}) => {{ let found = 0; for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) \
             found += (([red, green, blue, opacity]) => opacity > 0 && {is_wanted})(at(x, y)); return found }})(readPixels())"
        );
        browser.read(&script).await.as_u64().unwrap()
    };
    // The outlines are orange. Only letters are pure black, and the first symbol is white.
    for (link, is_marked, ratio) in [
        ("pattern=000/010/000&level=6&row=200&col=200&cell=2.1", "red > blue + 60", 1),
        ("fractal=fibonacci&level=20&row=0.5&col=5000&cell=12.5", "red + green + blue < 60", 2),
    ] {
        browser.resize(1280, 800, 1).await;
        browser.explore(&format!("#v=4&{link}")).await;
        assert!(count(is_marked).await > 0, "{link}");
        let (depth, link) = (browser.string("$('#depth').placeholder").await, browser.string("location.hash").await);
        browser.resize(390, 720, ratio).await;
        browser.explore(&link).await;
        assert!(count(is_marked).await > 0 && browser.string("$('#depth').placeholder").await == depth, "{link}");
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_depth_that_follows_the_senders_zoom_follows_the_readers_too() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let depth = async || {
        browser.settle().await;
        browser.string("$('#depth').placeholder").await
    };
    for link in ["#v=4&level=6&row=200&col=200&cell=2.02", "#v=4"] {
        browser.resize(1200, 800, 1).await;
        browser.explore(link).await;
        let sent = depth().await;
        for height in [780, 450] {
            browser.share_with(1200, height).await;
            assert_eq!(depth().await, sent, "{link}");
        }
        browser.type_into("#canvas", PAGE_UP).await;
        assert_eq!(depth().await, format!("auto: {}", sent["auto: ".len()..].parse::<u8>().unwrap() + 1));
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_png_holds_the_whole_grid_at_each_size() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=cantor-dust&depth=1000").await;
    browser.unfold("share").await;
    let download = async || greens(browser.download("cantor-dust-depth-6-standing-for-1000.png").await);
    let (width, height, pixels) = download().await;
    assert_eq!((width, height), (752, 752));
    assert!([0, 751, 751 * 752, 752 * 752 - 1].iter().all(|&corner| pixels[corner] < 100));

    // A poster has the cells of the screen. Finer ones would leave it nearly white.
    browser.click("#png-size option:nth-child(3)").await;
    assert_eq!(browser.text("#png-size :checked").await, "Poster: 7290 × 7290");
    let cells = service.get("/cantor/region?time=6&format=text").await.text().replace('\n', "");
    let poster = download().await.2;
    let middles = poster.chunks(7290).skip(5).step_by(10).flat_map(|row| row.iter().skip(5).step_by(10));
    assert!(middles.map(|&green| if green < 100 { 'X' } else { '.' }).eq(cells.chars()));
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_link_shows_the_senders_depth_and_colours_on_any_screen() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=2&fractal=sierpinski-carpet&pattern=X").await;
    browser.unfold_all().await;
    browser.paint(2, "#14286e").await;
    let count = browser.text("#total").await;
    let link = browser.copied("#copy-link").await;
    let colours = async || browser.read("[...new Set(readWhole(3, 3).flat())].sort().join()").await;

    browser.resize(375, 667, 2).await;
    browser.darken().await;
    browser.explore(link.strip_prefix(&browser.base).unwrap()).await;
    assert_eq!([&count, &browser.text("#total").await], ["32,768"; 2]);
    browser.click("#clear").await;
    browser.fill("#depth", "1").await;
    assert_eq!(colours().await, "14286e,ffffff");
    // A link may hold just the one colour. The ground is then the theme's, unless that would hide it.
    let with_one = async |colour: &str| {
        let link = format!("#v=2&fractal=rule&rule=.:.../.../...,X:XXX/X.X/XXX&start=X&depth=1&colors=X:{colour}");
        browser.explore(&link).await;
        colours().await
    };
    assert_eq!([with_one("14286e").await, with_one("f5c400").await], ["14286e,dbe2ec", "11151c,f5c400"]);
    browser.lighten().await;
    assert_eq!([with_one("ffd700").await, with_one("fafafa").await], ["ffd700,ffffff", "1b2433,fafafa"]);
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_smaller_screen_shows_all_that_the_sender_saw() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let seen = async || {
        browser.run("$('#share-panel').open = true").await;
        browser.until("$('#rows').textContent").await;
        let bounds = format!("{} {}", browser.text("#rows").await, browser.text("#columns").await).replace(',', "");
        let bounds: Vec<u32> = bounds.split(' ').filter_map(|word| word.parse().ok()).collect();
        (bounds, browser.text("#total").await, browser.text("#match").await)
    };
    for has_match in [false, true] {
        browser.resize(1280, 800, 1).await;
        browser.explore("#v=3&pattern=01").await;
        browser.act(wheel([824, 400], -120, 2)).await;
        browser.settle().await;
        if has_match {
            browser.press("#next").await;
        }
        let (sent, total, place) = seen().await;
        browser.share_with(390, 720).await;
        let (shown, shown_total, shown_place) = seen().await;
        assert!(shown[0] <= sent[0] + 1 && shown[1] + 1 >= sent[1], "{shown:?} lacks rows of {sent:?}");
        assert!(shown[2] <= sent[2] + 1 && shown[3] + 1 >= sent[3], "{shown:?} lacks columns of {sent:?}");
        assert_eq!((shown_total, place.is_empty(), shown_place), (total, !has_match, place));
    }
    browser.finish(false).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_link_never_ends_in_a_mark() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    for (pattern, count) in [("X.", "6,505"), ("X?", "32,525"), ("X ", "")] {
        browser.explore("#v=3&fractal=sierpinski-carpet&pattern=X").await;
        browser.paste("#pattern", pattern).await;
        let link = browser.share_with(1200, 800).await;
        assert!(link.ends_with(|last: char| last.is_ascii_alphanumeric()), "{link}");
        assert!(count.is_empty() || browser.text("#total").await == count, "{link}");
    }
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser, its driver and Python with sympy on PATH"]
async fn sympy_reads_a_copied_formula() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    for (link, read) in
        [("depth=3&pattern=000/010/000", "8**n/8"), ("fractal=fibonacci&pattern=0", "1/(-x**2 - x + 1)")]
    {
        browser.explore(&format!("#v=3&{link}")).await;
        let formula = browser.copied("#copy-formula").await;
        let script = "import sys, sympy; print(sympy.sympify(sys.argv[1]))";
        let printed = Command::new("python3").args(["-c", script, &formula]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap().trim(), read, "{formula}");
    }
    browser.finish(false).await;
}
