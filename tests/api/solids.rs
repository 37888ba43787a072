//! `/solid`: its spellings, formats and refusals. The core's own tests check its numbers against built arrays.

use num_bigint::BigUint;
use serde_json::json;

use crate::support::{Picture, Reply, Service};

/// Two layers of three rows of four columns, so that swapped axes cannot pass.
const BRICK: &str = "XX.X/X.../..XX//X.../.XX./X..X";

async fn sponge(service: &Service, question: &str, query: &str) -> Reply {
    service.get(&format!("/solid/{question}?preset=menger-sponge&{query}")).await
}

#[tokio::test]
async fn published_answers_for_the_sponge() {
    let service = Service::start().await;
    let count = async |query: &str| sponge(&service, "count", query).await.json()["count"].clone();
    // OEIS A009964 is 20^n.
    assert_eq!(count("depth=1000&pattern=X").await, BigUint::from(20u8).pow(1000).to_string());
    // OEIS A291066 counts the pairs on all three axes, and is 2 (20^n - 8^n).
    for pair in ["XX", "X/X", "X//X"] {
        assert_eq!(count(&format!("depth=6&pattern={pair}")).await, "42491904", "{pair}");
    }
    assert_eq!(sponge(&service, "series", "pattern=XX").await.json()["formula"], "2/3*20^n - 2/3*8^n");

    let carpet = service.get("/fractal/region?preset=sierpinski-carpet&depth=4").await.json();
    assert_eq!(sponge(&service, "region", "depth=4&z1=0&z2=0").await.json()["layers"], json!([carpet["rows"]]));
}

#[tokio::test]
async fn an_x_ray_sees_through_the_sponges_tunnels() {
    let service = Service::start().await;
    let picture = Picture::decode(sponge(&service, "density", "depth=1000&width=500&format=png").await.bytes());
    assert_eq!((picture.size, picture.pixels[250 * 500 + 250]), ((500, 500), 0));
    assert!(picture.pixels.contains(&255));
}

#[tokio::test]
async fn every_spelling_gives_the_same_solid() {
    let service = Service::start().await;
    let expected = json!({ "height": 2, "width": 3, "layers": [["110", "001"], ["100", "000"]] });
    let texts = [
        "110/001//100/000",
        "110/001 // 100/000",
        "110\n001\n\n100\n000",
        "\r\n110\r\n001\r\n\r\n\r\n100\r\n000\r\n\r\n",
        "110\r001\r\r100\r000\r",
        "110\n001\n//\n100\n000",
        "1 1 0\n0 0 1\n\n1 0 0\n0 0 0\n",
        "1,1,0\n0,0,1\n\n1,0,0\n0,0,0\n",
        "[[[1, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 0, 0]]]",
    ];
    let lists = [
        json!(["110/001", "100/000"]),
        json!([["110", "001"], "100\n000"]),
        json!([[[1, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 0, 0]]]),
        json!([[[1.0, 1.0, 0.0], [0.0, 0.0, 1.0]], [[1.0, 0.0, 0.0], [0.0, 0.0, 0.0]]]),
        json!([[[true, true, false], [false, false, true]], [[true, false, false], [false, false, false]]]),
    ];
    for grid in texts.map(|text| json!(text)).into_iter().chain(lists) {
        assert_eq!(service.ask("/solid/region", json!({ "mask": grid, "depth": 1 })).await, expected, "{grid}");
        let start = json!({ "mask": "10", "start": grid, "depth": 0 });
        assert_eq!(service.ask("/solid/region", start).await, expected, "{grid}");
        let pattern = json!({ "mask": texts[0], "depth": 1, "pattern": grid });
        assert_eq!(service.ask("/solid/count", pattern).await["count"], "1", "{grid}");
    }
    for text in texts {
        let escaped = text.bytes().map(|byte| format!("%{byte:02x}")).collect::<Vec<_>>().concat();
        assert_eq!(service.get(&format!("/solid/region?depth=1&mask={escaped}")).await.json(), expected, "{text}");
    }
}

#[tokio::test]
async fn rules_and_lists_have_layers() {
    let service = Service::start().await;
    let woven = json!([["0111"], ["1000"], ["1101"], ["0010"]]);
    let cases = [
        (json!({ "rule": "0:01//10,1:11//00", "start": "0" }), woven.clone()),
        (json!({ "rule": { "0": ["01", "10"], "1": ["11", "00"] }, "start": "0" }), woven.clone()),
        (json!({ "rule": "{0 -> {{{0, 1}}, {{1, 0}}}, 1 -> {{{1, 1}}, {{0, 0}}}}", "start": "0" }), woven),
        (json!({ "rule": "a:a//b,b:a", "start": "a", "symbols": "a:X,b:." }), json!([["X"], ["."], ["X"]])),
        (json!({ "rules": [{ "a": "b//c" }, { "b": "de", "c": "ed" }], "start": "a" }), json!([["de"], ["ed"]])),
        (json!({ "masks": ["X//.", ["X./XX"]] }), json!([["X.", "XX"], ["..", ".."]])),
    ];
    for (mut request, layers) in cases {
        request["depth"] = 2.into();
        assert_eq!(service.ask("/solid/region", request.clone()).await["layers"], layers, "{request}");
    }
}

#[tokio::test]
async fn answers_put_the_layer_first() {
    let service = Service::start().await;
    let ask = async |question: &str, query: &str| {
        service.get(&format!("/solid/{question}?mask={BRICK}&depth=1&{query}")).await
    };
    assert_eq!(ask("region", "r2=1&c1=1&format=text").await.text(), "X.X\n...\n\n...\nXX.\n");
    let matches = json!([{ "layer": "0", "row": "2", "col": "2" }, { "layer": "1", "row": "1", "col": "1" }]);
    assert_eq!(ask("find", "pattern=XX&skip=1").await.json(), json!({ "count": "3", "matches": matches }));
    assert_eq!(ask("find", "pattern=X//X&format=text").await.text(), "0 0 0\n0 2 3\n");
    let census = ask("census", "layers=2&height=1&width=1&limit=1").await.json();
    assert_eq!(census, json!({ "distinct": "4", "patterns": [{ "layers": [["X"], ["."]], "count": "4" }] }));
    let counts = json!([[["3", "3"]], [["3", "2"]]]);
    assert_eq!(ask("density", "layers=2&height=1&width=2").await.json()["counts"], counts);
    assert_eq!(ask("density", "height=1&width=2").await.json()["counts"], json!([[["6", "5"]]]));

    for (question, query, shape) in [("region", "", "(2, 3, 4)"), ("density", "layers=2&height=1&width=4", "(2, 1, 4)")]
    {
        let reply = ask(question, &format!("format=npy&{query}")).await;
        assert!(String::from_utf8_lossy(&reply.bytes()[..128]).contains(shape), "{question}");
    }
    for format in ["png", "svg"] {
        let flat = service.get(&format!("/fractal/region?mask=X.../.XX./X..X&depth=1&format={format}")).await;
        assert_eq!(ask("region", &format!("z1=1&format={format}")).await.bytes(), flat.bytes(), "{format}");
    }
}

#[tokio::test]
async fn the_presets_are_listed_as_rules_that_make_them() {
    let service = Service::start().await;
    let presets = service.get("/presets").await.json();
    let solids = presets["solids"].as_array().unwrap();
    assert_eq!(solids.iter().map(|solid| &solid["name"]).collect::<Vec<_>>(), ["menger-sponge", "cantor-dust"]);
    for solid in solids {
        let listed = json!({ "rule": solid["rule"], "start": solid["start"], "depth": 2 });
        let named = json!({ "preset": solid["name"], "depth": 2 });
        assert_eq!(service.ask("/solid/region", listed).await, service.ask("/solid/region", named).await);
    }
}

#[tokio::test]
async fn a_refusal_names_the_layer() {
    let service = Service::start().await;
    let cases = [
        ("region?mask=XX/X.//X.", "mask", "layer 1 lacks row 1"),
        ("region?mask=XX/X.//X./.", "mask", "row 1 is 1 wide, but row 0 is 2 wide (in layer 1)"),
        ("region?mask=XX/X.//X../...", "mask", "layer 1, row 0 is 3 wide"),
        ("region?mask=XX/X.//", "mask", "every row needs a cell (in layer 1)"),
        ("region?mask=XX//11", "mask", "whether 'X' or '1' is its blank"),
        ("region?rule=a:ab//b,b:bb//aa&start=a", "rule", "layer 1, row 0 is 1 wide"),
        ("region?rule=a:ab//ba,b:b&start=a", "rule", "'a' and 'b' come to share a layer"),
        ("count?preset=menger-sponge&pattern=X//Y", "pattern", "'Y' at layer 1, row 0, column 0"),
        ("region?preset=menger-sponge&z1=3", "z1", "the last layer at depth 1 is 2"),
        ("region?preset=menger-sponge&format=svg", "z2", "one layer"),
        ("density?preset=menger-sponge&width=3&layers=4", "layers", "only 3 layers"),
        ("density?preset=menger-sponge&width=3&layers=3&format=png", "layers", "X-ray"),
    ];
    for (path, field, detail) in cases {
        service.get(&format!("/solid/{path}&depth=1")).await.is_error(422, "invalid_value", field, detail);
    }
    service.get("/fractal/region?preset=vicsek&depth=1&z1=0").await.is_error(422, "invalid_value", "z1", "not a field");
}

#[tokio::test]
async fn limits_count_all_three_axes() {
    let flags = "--max-pattern-cells 8 --max-region-cells 100 --max-region-side 20 --max-density-boxes 30";
    let service = Service::with(flags).await;
    let cases = [
        ("count", "pattern=XX/XX//XX/XX", "pattern=XX/XX//XX/XX//XX/XX", "pattern", "--max-pattern-cells"),
        ("census", "height=2&width=2&layers=2", "height=2&width=2&layers=3", "layers", "--max-pattern-cells"),
        ("region", "z2=0&r2=8&c2=8", "z2=1&r2=8&c2=8", "r2", "--max-region-cells"),
        ("region", "z2=19&r2=0&c2=0", "z2=20&r2=0&c2=0", "z2", "--max-region-side"),
        ("density", "width=3&layers=3", "width=3&layers=4", "layers", "--max-density-boxes"),
    ];
    for (question, within, past, field, flag) in cases {
        assert_eq!(sponge(&service, question, &format!("depth=3&{within}")).await.status, 200, "{within}");
        sponge(&service, question, &format!("depth=3&{past}")).await.is_error(422, "limit_exceeded", field, flag);
    }
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs python3 with numpy on PATH"]
async fn numpy_loads_the_array_that_kron_builds() {
    let service = Service::start().await;
    let scratch = crate::support::process::Scratch::new();
    for (file, window) in [("whole", ""), ("piece", "z1=3&z2=12&r1=5&r2=70&c1=101&c2=249")] {
        let reply = service.get(&format!("/solid/region?mask={BRICK}&depth=4&format=npy&{window}")).await;
        std::fs::write(scratch.0.join(file), reply.bytes()).unwrap();
    }
    let script = "import sys, numpy\n\
        mask = numpy.array([[list(row) for row in layer.split('/')] for layer in sys.argv[1].split('//')]) == 'X'\n\
        built = numpy.kron(numpy.kron(mask, mask), numpy.kron(mask, mask))\n\
        assert numpy.array_equal(numpy.load('whole'), built)\n\
        assert numpy.array_equal(numpy.load('piece'), built[3:13, 5:71, 101:250])";
    let mut python = std::process::Command::new("python3");
    assert!(python.args(["-c", script, BRICK]).current_dir(&scratch.0).status().unwrap().success());
}
