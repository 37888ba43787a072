//! Taking the view elsewhere.

use std::process::Command;

use super::driver::Browser;
use crate::support::{Service, eventually};

/// A PNG's width, height, and green samples.
fn greens(png: Vec<u8>) -> (u32, u32, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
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
        ("fractal=cantor-set&depth=3&level=3&row=0.500&col=13.500&cell=20", "cantor-set-depth-3", (540, 96)),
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
    fetch("#v=2&depth=1000").await;
    assert!(std::fs::read(browser.scratch.0.join("density.png")).unwrap().starts_with(b"\x89PNG"));
    browser.finish(false).await;
}
