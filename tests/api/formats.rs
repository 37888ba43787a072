//! Every format of a region holds the same cells, whether it is sent whole or streamed.

use serde_json::{Value, json};

use crate::support::{HEX, Picture, Service, random_rule};

#[tokio::test]
async fn all_formats_agree() {
    let service = Service::start().await;
    // Symbols and the bits that they need; then sizes from one cell to many steps, wide and tall.
    let cases = [
        (1, 1, (1, 1), 1),
        (2, 1, (13, 21), 3),
        (2, 1, (1500, 1501), 1),
        (3, 2, (9, 7), 5),
        (4, 2, (10_000, 1), 2),
        (5, 4, (31, 33), 1),
        (16, 4, (3, 600_001), 1),
        (16, 4, (301, 303), 4),
    ];
    for (symbols, bits, (height, width), scale) in cases {
        let rule = random_rule(symbols, 2, 3);
        let body =
            json!({ "depth": 99, "rule": rule, "start": "0", "r1": 7, "r2": 6 + height, "c1": 5, "c2": 4 + width });
        let ask = async |query: &str| service.post(&format!("/fractal/region?{query}"), body.to_string()).await;

        let text = ask("format=text").await;
        assert_eq!(text.header("content-length"), (height * (width + 1)).to_string());
        let text = text.text();
        let rows: Value = text.lines().collect();
        assert!(ask("").await.json() == json!({ "height": height, "width": width, "rows": rows }));

        let place = |cell| u8::try_from(HEX.find(cell).unwrap()).unwrap();
        let places: Vec<u8> = text.lines().flat_map(str::chars).map(place).collect();
        let npy = ask("format=npy").await;
        assert_eq!(npy.header("content-disposition"), r#"attachment; filename="region.npy""#);
        let (head, cells) = npy.bytes().split_at(128);
        assert!(head.starts_with(b"\x93NUMPY\x01\x00\x76\x00") && head.ends_with(b" \n"));
        assert!(String::from_utf8_lossy(head).contains(&format!("'shape': ({height}, {width})")));
        assert!(cells == places);

        let png = ask(&format!("format=png&scale={scale}")).await;
        assert_eq!(png.header("content-type"), "image/png");
        let picture = Picture::decode(png.bytes());
        assert_eq!((picture.size, picture.bits), ((height * scale, width * scale), bits));
        let cell_under =
            |pixel: usize| places[pixel / (width * scale) / scale * width + pixel % (width * scale) / scale];
        assert!(picture.pixels.iter().enumerate().all(|(pixel, &value)| value == cell_under(pixel)));
    }
}

#[tokio::test]
async fn colours_follow_the_alphabet_after_renaming() {
    let service = Service::start().await;
    let picture = async |query: &str| {
        Picture::decode(service.get(&format!("/carpet/region?s=1&format=png&{query}")).await.bytes())
    };
    let plain = picture("").await;
    assert_eq!((plain.palette, plain.pixels), (vec![255, 255, 255, 0, 0, 0], vec![0, 0, 0, 0, 1, 0, 0, 0, 0]));
    // `#` comes before `.` in ASCII, but after it in the alphabet.
    let renamed = picture("symbols=0:%23,1:.&colors=%23:c0392b,.:%230Af").await;
    assert_eq!(
        (renamed.palette, renamed.pixels),
        (vec![0, 0xaa, 0xff, 0xc0, 0x39, 0x2b], vec![1, 1, 1, 1, 0, 1, 1, 1, 1])
    );
}

#[tokio::test]
async fn accept_is_ignored() {
    let request = Service::start().await.request(reqwest::Method::GET, "/cantor/count?time=1&pattern=X");
    assert_eq!(crate::support::Reply::to(request.header("accept", "text/plain")).await.json()["count"], "4");
}
