//! A region as outlines.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{HEX, Service, random_rule};

/// Each path's symbol and data.
fn paths(svg: &str) -> Vec<(&str, &str)> {
    let attribute = |path, name| str::split(path, name).nth(1).unwrap().split('"').next().unwrap();
    svg.split("<path").skip(1).map(|path| (attribute(path, " data-symbol=\""), attribute(path, " d=\""))).collect()
}

/// The edges of one cell's length that a path's data draws, each as its two ends (x, y).
fn edges(data: &str) -> Vec<[(i32, i32); 2]> {
    let mut edges = Vec::new();
    for outline in data.split_terminator('z') {
        let (start, moves) = outline[1..].split_at(outline.find('h').unwrap() - 1);
        let start = start.split_once(' ').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap();
        let mut at = start;
        let lengths = moves.split(['h', 'v']).skip(1).map(|length| length.parse::<i32>().unwrap());
        let mut go = |(x, y): (i32, i32), at: &mut (i32, i32)| {
            for _ in 0..(x + y).abs() {
                let next = (at.0 + x.signum(), at.1 + y.signum());
                edges.push([std::mem::replace(at, next), next]);
            }
        };
        assert!(
            moves.matches(['h', 'v']).eq(["h", "v"].into_iter().cycle().take(lengths.clone().count())),
            "{outline}"
        );
        lengths
            .enumerate()
            .for_each(|(index, length)| go(if index % 2 == 0 { (length, 0) } else { (0, length) }, &mut at));
        assert_eq!(at.0, start.0, "{outline}");
        go((0, start.1 - at.1), &mut at);
    }
    edges
}

/// Each pixel's red, green, blue and opacity.
fn rgba(png: &[u8]) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut pixels).unwrap().color_type, png::ColorType::Rgba);
    pixels
}

#[tokio::test]
async fn the_carpet_is_one_outline_and_its_nine_holes() {
    let reply = Service::start()
        .await
        .get("/fractal/region?preset=sierpinski-carpet&depth=2&format=svg&scale=5&colors=X:c0392b")
        .await;
    assert_eq!(reply.header("content-type"), "image/svg+xml");
    let svg = reply.text();
    assert!(
        svg.contains(r#"width="45" height="45" viewBox="0 0 9 9""#) && svg.contains(r##""X" fill="#c0392b""##),
        "{svg}"
    );
    let outlines: Vec<_> = paths(&svg).iter().map(|(symbol, data)| (*symbol, data.matches('z').count())).collect();
    assert_eq!(outlines, [(".", 9), ("X", 10)]);
}

#[tokio::test]
async fn a_path_is_each_edge_between_its_symbol_and_another_once() {
    let service = Service::start().await;
    for (symbols, height, width) in [(1, 1, 1), (2, 1, 50), (2, 40, 33), (16, 9, 1), (5, 300, 400)] {
        let body =
            json!({ "depth": 40, "rule": random_rule(symbols, 2, 3), "start": "0", "r2": height - 1, "c2": width - 1 });
        let text = service.post("/fractal/region?format=text", body.to_string()).await.text();
        let svg = service.post("/fractal/region?format=svg", body.to_string()).await.text();
        assert!(svg.strip_suffix("</svg>\n").unwrap().trim_end().ends_with("\"/>"));
        let cells: HashSet<_> = (0..)
            .zip(text.lines())
            .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, cell)| (x, y, cell)))
            .collect();
        assert!(
            paths(&svg)
                .iter()
                .map(|(symbol, _)| *symbol)
                .eq(HEX.split("").filter(|symbol| symbol.len() == 1 && text.contains(symbol)))
        );
        for (symbol, data) in paths(&svg) {
            let mut expected = Vec::new();
            for &(x, y, cell) in cells.iter().filter(|(_, _, cell)| symbol.starts_with(*cell)) {
                let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)];
                let neighbours = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)];
                let open = neighbours
                    .into_iter()
                    .zip(corners.windows(2))
                    .filter(|&((x, y), _)| !cells.contains(&(x, y, cell)));
                expected.extend(open.map(|(_, ends)| [ends[0], ends[1]]));
            }
            let mut drawn = edges(data);
            drawn.sort_unstable();
            expected.sort_unstable();
            assert!(drawn == expected, "{symbol} of {symbols} symbols, {height}×{width}");
        }
    }
}

#[tokio::test]
async fn a_path_is_cut_only_where_it_would_be_too_long_for_libxml2() {
    let service = Service::start().await;
    let area = |data: &str| edges(data).iter().map(|[from, to]| i64::from(from.0 * (to.1 - from.1))).sum::<i64>();
    // The last is one row that is longer than a piece.
    for (fields, symbol, cells, is_cut) in [
        ("preset=sierpinski-triangle&depth=11", "X", 177_147, false),
        ("preset=sierpinski-carpet&depth=7", "X", 2_097_152, false),
        ("rule=0:010/101/010,1:101/010/101&start=0&depth=7&r2=1199&c2=1199", "1", 720_000, true),
        ("rule=0:01,1:01&start=0/1&depth=20&r2=0", "1", 524_288, true),
    ] {
        let svg = service.get(&format!("/fractal/region?{fields}&format=svg")).await.text();
        let own: Vec<_> = paths(&svg).into_iter().filter(|path| path.0 == symbol).map(|(_, data)| data).collect();
        assert!(paths(&svg).iter().all(|(_, data)| data.len() < 9_500_000), "{fields}");
        assert_eq!((own.len() > 1, own.into_iter().map(area).sum()), (is_cut, cells), "{fields}");
    }
}

#[tokio::test]
async fn a_symbol_with_no_colour_is_left_out_or_transparent() {
    let service = Service::start().await;
    for (colours, drawn) in [(".:none", &["X"][..]), ("X:Transparent", &["."]), (".:none,X:none", &[])] {
        let svg = service.get(&format!("/cantor/region?time=1&format=svg&colors={colours}")).await.text();
        assert!(paths(&svg).iter().map(|(symbol, _)| symbol).eq(drawn) && svg.ends_with("</svg>\n"), "{svg}");
    }
    for (question, expected) in [
        ("region?time=1&r2=0&c2=1&colors=.:none,X:c0392b", &[0xc0, 0x39, 0x2b, 0xff, 0xff, 0xff, 0xff, 0][..]),
        ("density?time=1&r2=0&width=1&shade=absolute&colors=.:none,X:c0392b", &[0xc0, 0x39, 0x2b, 170]),
        ("density?time=1&r2=0&width=1&shade=absolute&colors=X:none", &[0xff, 0xff, 0xff, 85]),
    ] {
        let reply = service.get(&format!("/cantor/{question}&format=png")).await;
        assert_eq!(rgba(reply.bytes()), expected, "{question}");
    }
}

#[tokio::test]
async fn a_symbol_stays_text() {
    let svg = Service::start().await.get("/cantor/region?time=1&format=svg&symbols=X:%3C,.:%26").await.text();
    assert_eq!(paths(&svg).iter().map(|(symbol, _)| *symbol).collect::<Vec<_>>(), ["&#38;", "&#60;"]);
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs rsvg-convert on PATH"]
async fn librsvg_draws_the_same_picture_as_the_png() {
    let service = Service::start().await;
    let scratch = crate::support::process::Scratch::new();
    let random = [(2, 1), (3, 4), (16, 3)].map(|(symbols, scale)| {
        json!({ "depth": 5, "rule": random_rule(symbols, 2, 3), "start": "01", "scale": scale, "symbols": { "0": "<" } })
    });
    let large = ["sierpinski-carpet", "squiral"].map(|preset| json!({ "depth": 7, "preset": preset }));
    for body in random.into_iter().chain(large) {
        let ask =
            async |format: &str| service.post(&format!("/fractal/region?format={format}"), body.to_string()).await;
        std::fs::write(scratch.0.join("region.svg"), ask("svg").await.bytes()).unwrap();
        let drawn = std::process::Command::new("rsvg-convert").arg(scratch.0.join("region.svg")).output().unwrap();
        assert!(drawn.status.success(), "{body}: {:.200}", String::from_utf8_lossy(&drawn.stderr));
        assert!(rgba(&drawn.stdout) == rgba(ask("png").await.bytes()), "{body}");
    }
}
