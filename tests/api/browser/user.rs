//! What a person does to the explorer, and sees there.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::driver::Browser;
use crate::support::{Service, eventually};

pub const ENTER: &str = "\u{e007}";
pub const BACKSPACE: &str = "\u{e003}";
pub const END: &str = "\u{e010}";
pub const CONTROL: &str = "\u{e009}";
pub const DELETE: &str = "\u{e017}";
pub const PAGE_UP: &str = "\u{e00e}";
pub const PAGE_DOWN: &str = "\u{e00f}";
pub const HOME: &str = "\u{e011}";
pub const UP: &str = "\u{e013}";
pub const RIGHT: &str = "\u{e014}";
pub const DOWN: &str = "\u{e015}";
const SELECT_ALL: &str = "\u{e009}a";
pub const PICTURE: &str = "$('#canvas').toDataURL()";

impl Browser {
    pub async fn settle(&self) {
        self.until("$('#stage').ariaBusy === 'false'").await;
    }

    pub async fn explore(&self, fragment: &str) {
        self.open(fragment).await;
        self.settle().await;
    }

    pub async fn fill(&self, selector: &str, text: &str) {
        // Not every driver lets go of Control before the end of a command.
        self.type_into(selector, SELECT_ALL).await;
        self.type_into(selector, &format!("{text}{ENTER}")).await;
        self.settle().await;
    }

    pub async fn paste(&self, selector: &str, text: &str) {
        self.run(&format!(
            "$('{selector}').value = {}; $('{selector}').dispatchEvent(new Event('input', {{ bubbles: true }}))",
            json!(text)
        ))
        .await;
        self.settle().await;
    }

    /// Pastes another fractal, which drops the depth, and gives it one.
    pub async fn paste_rule(&self, text: &str, depth: u32) {
        self.paste("#rule-text", text).await;
        self.paste("#depth", &depth.to_string()).await;
    }

    pub async fn choose(&self, fractal: &str) {
        let place = format!("[...$('#fractal').options].find(({{ value }}) => value === '{fractal}').id = '{fractal}'");
        self.run(&place).await;
        self.click(&format!("option#{fractal}")).await;
        self.settle().await;
    }

    pub async fn press(&self, button: &str) {
        self.click(button).await;
        self.settle().await;
    }

    /// Goes `back` or `forward` in the browser's history, within the page.
    pub async fn go(&self, way: &str) {
        self.run(&format!(
            "return new Promise((done) => (addEventListener('popstate', () => done(null)), history.{way}()))"
        ))
        .await;
        self.settle().await;
    }

    /// Opens the link that "Copy link" gives, in a window of another size.
    pub async fn share_with(&self, width: u32, height: u32) -> String {
        self.run("$('#share-panel').open = true").await;
        self.until("$('#copy-link').ariaDisabled === 'false'").await;
        let link = self.copied("#copy-link").await;
        self.resize(width, height, 1).await;
        self.explore(link.strip_prefix(&self.base).unwrap()).await;
        link
    }

    /// Presses a button to download, and gives the file once it is whole.
    pub async fn download(&self, name: &str) -> Vec<u8> {
        let file = self.scratch.0.join(name);
        let (_, format) = name.rsplit_once('.').unwrap();
        let is_whole = |bytes: Vec<u8>| match format {
            "png" => bytes.ends_with(b"IEND\xaeB`\x82"),
            "svg" => bytes.ends_with(b"</svg>\n"),
            _ => bytes
                .get(80..84)
                .is_some_and(|count| bytes.len() == 84 + 50 * u32::from_le_bytes(count.try_into().unwrap()) as usize),
        };
        self.settle().await;
        self.click(&format!("#download-{format}")).await;
        eventually(name, async || std::fs::read(&file).is_ok_and(is_whole)).await;
        let bytes = std::fs::read(&file).unwrap();
        std::fs::remove_file(&file).unwrap();
        bytes
    }

    /// Chooses the colour of a rule's symbol, counting from 1.
    pub async fn paint(&self, place: usize, colour: &str) {
        self.paste(&format!(".symbol:nth-child({place}) [type=color]"), colour).await;
    }

    pub async fn is_shown(&self, selector: &str) -> bool {
        self.settle().await;
        self.run(&format!("return $('{selector}').checkVisibility()")).await == true
    }

    /// The id of the element that has the focus, or of the nearest around it that has one.
    pub async fn focused(&self) -> String {
        self.settle().await;
        self.string("document.activeElement.closest('[id]')?.id ?? 'the page'").await
    }

    pub async fn unfold_all(&self) {
        for panel in ["rule", "pattern", "census", "share"] {
            if self.run(&format!("return $('#{panel}-panel').open")).await == false {
                self.unfold(panel).await;
            }
        }
    }

    pub async fn text(&self, selector: &str) -> String {
        self.settle().await;
        self.string(&format!("$('{selector}').textContent")).await
    }

    pub async fn value(&self, selector: &str) -> String {
        self.settle().await;
        self.string(&format!("$('{selector}').value")).await
    }

    pub async fn unfold(&self, panel: &str) {
        // The page hears of it only afterwards.
        self.run(&format!(
            "globalThis.unfolded = new Promise((done) => $('#{panel}-panel').addEventListener('toggle', done, {{ once: true }}))"
        ))
        .await;
        self.click(&format!("#{panel}-panel summary")).await;
        self.run("return unfolded.then(() => null)").await;
        self.settle().await;
    }

    /// Evaluates an expression that may use the functions of `read-canvas.js`.
    pub async fn peek(&self, expression: &str) -> Value {
        self.run(&format!("{} return {expression}", include_str!("read-canvas.js"))).await
    }

    /// The same, once the page has settled.
    pub async fn read(&self, expression: &str) -> Value {
        self.settle().await;
        self.peek(expression).await
    }

    /// Asserts that the canvas shows all of a grid of two symbols, and nothing else.
    pub async fn assert_shows_whole(&self, service: &Service, region: &str) {
        let text = service.get(&format!("{region}&format=text")).await.text().replace('.', "0").replace('X', "1");
        let rows = text.lines().count();
        let columns = text.find('\n').unwrap();
        let is_ink = "(hex) => Number(hex > '8' === matchMedia('(prefers-color-scheme: dark)').matches)";
        let seen = self.read(&format!("readWhole({rows}, {columns}).map((row) => row.map({is_ink}).join(''))")).await;
        assert!(seen == text.lines().collect::<Value>(), "the canvas differs from {region}");
    }

    pub async fn copied(&self, button: &str) -> String {
        self.click(button).await;
        self.until(&format!("$('{button}').textContent === 'Copied'")).await;
        self.string("navigator.clipboard.readText()").await
    }

    /// The numbers in the link.
    pub async fn view(&self) -> HashMap<String, f64> {
        self.settle().await;
        let number =
            |field: &str| field.split_once('=').and_then(|(name, value)| Some((name.into(), value.parse().ok()?)));
        self.string("location.hash").await.split('&').filter_map(number).collect()
    }

    /// The place at a point of the viewport, as fractions of a base-3 grid's side.
    pub async fn place_under(&self, [x, y]: [i32; 2]) -> [f64; 2] {
        let view = self.view().await;
        let script =
            "const box = $('#canvas').getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]";
        let centre = self.run(script).await;
        [(0, x, "col"), (1, y, "row")].map(|(axis, pixel, name)| {
            (view[name] + (f64::from(pixel) - centre[axis].as_f64().unwrap()) / view["cell"]) / 3f64.powf(view["level"])
        })
    }

    /// Asserts that the canvas shows the cells of the text format, of both colours, and gives their window.
    pub async fn assert_shows(&self, service: &Service, region: &str) -> String {
        let seen = self.read("readCanvas()").await;
        let query = seen["query"].as_str().unwrap();
        let text =
            service.get(&format!("{region}&{query}&format=text")).await.text().replace('.', "0").replace('X', "1");
        assert!(text.contains('0') && text.contains('1'), "{query} is blank");
        assert!(seen["rows"] == text.lines().collect::<Value>(), "the canvas differs from {region}&{query}");
        query.to_owned()
    }
}

/// One pointer that presses at `from` and lets go at `to`.
pub fn stroke(id: &str, kind: &str, from: [i32; 2], to: [i32; 2]) -> Value {
    let actions = json!([
        { "type": "pointerMove", "x": from[0], "y": from[1] },
        { "type": "pointerDown", "button": 0 },
        { "type": "pointerMove", "x": to[0], "y": to[1], "duration": 50 },
        { "type": "pointerUp", "button": 0 },
    ]);
    json!({ "type": "pointer", "id": id, "parameters": { "pointerType": kind }, "actions": actions })
}

pub fn wheel([x, y]: [i32; 2], pixels: i32, turns: usize) -> Value {
    let turn = json!({ "type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": pixels });
    json!([{ "type": "wheel", "id": "wheel", "actions": vec![turn; turns] }])
}

#[track_caller]
pub fn assert_near(one: [f64; 2], other: [f64; 2]) {
    assert!((one[0] - other[0]).hypot(one[1] - other[1]) < 1e-3, "{one:?} is not {other:?}");
}
