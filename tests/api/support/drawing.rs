//! What an SVG of upright outlines shows, whatever their order, their direction and where each begins.

use serde_json::{Map, Value, json};

fn attribute<'a>(tag: &'a str, name: &str) -> &'a str {
    let (_, rest) = tag.split_once(&format!(" {name}=\"")).unwrap_or_else(|| panic!("no {name} in {tag}"));
    rest.split_once('"').unwrap().0
}

/// The size in pixels, each symbol's colour, and the symbol on top in each cell, or a space where there is none.
pub fn describe(svg: &str) -> Value {
    let tags: Vec<_> = svg.split('<').skip(1).collect();
    let [head, paths @ .., end] = &tags[..] else { panic!("{svg}") };
    assert!(head.starts_with("svg ") && end.trim_end() == "/svg>", "{svg}");
    let view = attribute(head, "viewBox").strip_prefix("0 0 ").unwrap().split_once(' ').unwrap();
    let mut cells = vec![vec![" "; view.0.parse().unwrap()]; view.1.parse().unwrap()];
    let mut colours = Map::new();
    for path in paths {
        assert!(path.starts_with("path "), "{path}");
        let symbol = match attribute(path, "data-symbol") {
            "&#38;" => "&",
            "&#60;" => "<",
            symbol => symbol,
        };
        let edges = vertical_edges(attribute(path, "d"));
        colours.insert(symbol.into(), attribute(path, "fill").into());
        for (y, row) in (0..).zip(&mut cells) {
            for (x, cell) in (0..).zip(row) {
                // SVG fills a point unless the edges to its left cancel.
                let left = edges.iter().filter(|&&[at, from, to]| at <= x && (from <= y) != (to <= y));
                if left.map(|[_, from, to]| (to - from).signum()).sum::<i32>() != 0 {
                    *cell = symbol;
                }
            }
        }
    }
    let rows: Vec<_> = cells.iter().map(|row| row.concat()).collect();
    let [xmlns, width, height] = ["xmlns", "width", "height"].map(|name| attribute(head, name));
    json!({ "xmlns": xmlns, "width": width, "height": height, "colours": colours, "rows": rows })
}

/// Each as its x, and the y at which it begins and ends.
fn vertical_edges(data: &str) -> Vec<[i32; 3]> {
    let mut edges = Vec::new();
    let mut at = (0, 0);
    let mut start = (0, 0);
    for (command, numbers) in data.matches(char::is_alphabetic).zip(data.split(char::is_alphabetic).skip(1)) {
        let numbers: Vec<i32> = numbers.split_whitespace().map(|number| number.parse().unwrap()).collect();
        let next = match (command, &numbers[..]) {
            ("M", &[x, y]) => {
                at = (x, y);
                start = (x, y);
                continue;
            }
            ("h", &[length]) => (at.0 + length, at.1),
            ("v", &[length]) => (at.0, at.1 + length),
            ("z", []) => start,
            _ => panic!("cannot draw {command}{numbers:?}"),
        };
        assert!(next.0 == at.0 || next.1 == at.1, "a slanting edge in {data}");
        edges.extend((next.1 != at.1).then_some([at.0, at.1, next.1]));
        at = next;
    }
    edges
}

#[test]
fn a_hole_is_an_outline_that_runs_the_other_way() {
    let rows = |data: &str| {
        let head = r#"<svg xmlns="" width="3" height="2" viewBox="0 0 3 2">"#;
        describe(&format!(r#"{head}<path data-symbol="X" fill="red" d="{data}"/></svg>"#))["rows"].take()
    };
    for same in ["M0 0h3v2h-3zM1 1v1h1v-1z", "M0 2h1v-1h1v1h1v-2h-3z"] {
        assert_eq!(rows(same), json!(["XXX", "X X"]));
    }
    assert_eq!(rows("M0 0h3v2h-3zM1 1h1v1h-1z"), json!(["XXX", "XXX"]));
}
