//! Grids and maps as people write them and programs save them.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::support::Service;

/// Each is the grid `110/011`.
fn spellings() -> Vec<Value> {
    let [one, zero] = ["1.000000000000000000e+00", "0.000000000000000000e+00"];
    let texts = [
        "110/011",
        "110 / 011",
        "1 1 0\n0 1 1",
        "1,1,0\r\n0,1,1\r\n",
        "\u{feff}1;1;0\r\n0;1;1\r\n;;\r\n",
        "1,1,0,\r\r\n,,,\n  \n0,1,1,\r\r\n",
        "1\t1\t0\n0\t1\t1\n",
        "1, 1, 0/0, 1, 1",
        " 1  1  0\n 0  1  1\n",
        "\"1\",\"1\",\"0\"\r\"0\",\"1\",\"1\"\r",
        "TRUE,TRUE,FALSE\nFALSE,TRUE,TRUE\n",
        "1.0,1.0,0.0\n0.0,1.0,1.0\n",
        &format!("{one} {one} {zero}\n{zero} {one} {one}\n"),
        "\n\n110  \n011\t\n \n\n",
        "\n    110\n    011\n",
        "[[1, 1, 0], [0, 1, 1]]\n",
        &format!("# my mask\n{one} {one} {zero}\n{zero} {one} {one}\n"),
        "# a/b [2, 3]\r\n# \r\n1,1,0\r\n0,1,1\r\n# the end\r\n",
    ];
    let arrays = [
        json!([[1, 1, 0], [0, 1, 1]]),
        json!([[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]]),
        json!([[true, true, false], [false, true, true]]),
        json!([["1", "1", "0"], ["0", "1", "1"]]),
        json!(["1 1 0", "0 1 1 "]),
        json!([110, "011"]),
    ];
    texts.into_iter().map(Value::from).chain(arrays).collect()
}

#[tokio::test]
async fn one_reader_serves_masks_starts_blocks_and_patterns() {
    let service = Service::start().await;
    for grid in spellings() {
        for fractal in [
            json!({ "depth": 1, "mask": grid }),
            json!({ "depth": 0, "preset": "thue-morse", "start": grid }),
            json!({ "depth": 1, "rule": { "0": grid, "1": grid }, "start": 0 }),
        ] {
            assert_eq!(service.ask("/fractal/region", fractal).await["rows"], json!(["110", "011"]), "{grid}");
        }
        let search = json!({ "depth": 0, "preset": "squiral", "start": "0000/0110/0011", "pattern": grid });
        assert_eq!(
            service.ask("/fractal/find", search).await["matches"],
            json!([{ "row": "1", "col": "1" }]),
            "{grid}"
        );
    }
}

#[tokio::test]
async fn a_number_is_its_digits_and_a_single_column_needs_no_separator() {
    let service = Service::start().await;
    let cases = [
        (json!(101), json!(["101"])),
        (json!(1.0), json!(["1"])),
        (json!("1.000000000000000000e+00\n0.000000000000000000e+00\n"), json!(["1", "0"])),
        (json!("True\nFalse"), json!(["1", "0"])),
    ];
    for (start, rows) in cases {
        let request = json!({ "depth": 0, "preset": "thue-morse", "start": start });
        assert_eq!(service.ask("/fractal/region", request).await["rows"], rows);
    }
    assert_eq!(
        service.post("/fractal/count", r#"{"mask":[[1,1],[0,1]],"depth":3,"pattern":1}"#).await.json()["count"],
        "27"
    );
    assert_eq!(service.ask("/carpet/count", json!({ "s": 2, "pattern": "0 1\n0 0" })).await["count"], "9");
}

#[tokio::test]
async fn a_mask_names_its_own_two_symbols() {
    let service = Service::start().await;
    // Starting from the solid and then the blank shows both.
    let cases = [
        ("##./.##", "#.", "##..../.##..."),
        ("# 0\n0 0\n", "#0", "#000/0000"),
        ("# #\n## \n", "# ", "# #   /##    "),
        ("**/*.", "*.", "**../*..."),
        ("11/01", "10", "1100/0100"),
        ("* */***", "* ", "* *   /***   "),
        ("***/   /* *", "* ", "***   /      /* *   "),
        ("#, ,#", "# ", "# #   "),
        ("#0", "#0", "#000"),
        ("1/1", "10", "10/10"),
        ("00", "10", "0000"),
        ("@@", "@.", "@@.."),
        (";./;;", ";.", ";.../;;.."),
        ("X;X", "X.", "XX.."),
        ("x .\nX x\n", "X.", "X.../XX.."),
    ];
    for (mask, start, rows) in cases {
        let answer = service.ask("/fractal/region", json!({ "depth": 1, "mask": mask, "start": start })).await;
        assert_eq!(answer["rows"], rows.split('/').collect::<Value>(), "{mask}");
    }
    assert_eq!(service.get("/fractal/count?mask=%23%23./.%23%23&depth=2&pattern=%23").await.json()["count"], "16");
}

#[tokio::test]
async fn a_map_may_have_arrows_spaces_and_lines() {
    let service = Service::start().await;
    for rule in [
        "A->BC,B->CA,C->AB",
        "A -> BC, B -> CA, C -> AB",
        "A → B C,B→CA,C:AB",
        "A->BC;B->CA; C->AB,",
        "A:BC B:CA C:AB",
        "A: BC, B: CA, C: AB",
        "A->BC\r\nB->CA\r\nC->AB\r\n",
        "A:BC,\nB:CA\nC:AB\n",
        r#"{"A": [["B", "C"]], "B": "CA", "C": ["AB"]}"#,
    ] {
        let query = format!("start=CA&depth=2&format=text&rule={}", utf8_percent_encode(rule, NON_ALPHANUMERIC));
        assert_eq!(service.get(&format!("/fractal/region?{query}")).await.text(), "BCCACAAB\n", "{rule}");
    }
    let request = json!({ "depth": 1, "rule": "-->->,>->>-", "start": ">", "symbols": { "-": 0 } });
    assert_eq!(service.ask("/fractal/region", request).await["rows"], json!([">0"]));
}

#[tokio::test]
async fn spaces_that_may_be_blank_cells_are_refused_with_both_readings() {
    let service = Service::start().await;
    let drawings = [
        ("X./XX", json!("X   X"), r#""XX" or "X...X""#),
        ("X./XX", json!(["X X ", " X X"]), r#""XX/XX" or "X.X./.X.X""#),
        ("X./XX", json!("X  X\nX  X"), r#""XX/XX" or "X..X/X..X""#),
        ("10/11", json!("1 1 \n 1 1"), r#""11/11" or "1010/0101""#),
    ];
    for (mask, grid, readings) in drawings {
        for (path, field) in [("/fractal/region", "start"), ("/fractal/count", "pattern")] {
            let request = json!({ "depth": 0, "mask": mask, field: grid });
            service.post(path, request.to_string()).await.is_error(422, "invalid_value", field, readings);
        }
    }
    let tables = [
        ("1 1\n1 1", "11/11"),
        ("  1   1\n  1   1", "11/11"),
        ("1.0  1.0\n 1.0 1.0", "11/11"),
        ("1 2\n 2 1", "12/21"),
        ("X X\nX X", "XX/XX"),
        ("X   0\n X X", "X0/XX"),
    ];
    for (start, rows) in tables {
        let request = json!({ "depth": 0, "rule": "0:00,1:11,2:22,X:XX", "start": start });
        assert_eq!(service.ask("/fractal/region", request).await["rows"], rows.split('/').collect::<Value>());
    }
}

#[tokio::test]
async fn what_could_be_misread_is_refused_with_its_readings_or_its_cause() {
    let service = Service::start().await;
    let masks = [
        (json!("X X"), r#""X.X" or "XX""#),
        (json!("* */   /* *"), r#""*.*/.../*.*" or "**/../**""#),
        (json!("#o/o#"), r#"'#' or 'o' is its blank, so it could mean ".X/X." or "X./.X""#),
        (json!("0./00"), "could mean"),
        (json!("11 \n11 "), "could mean"),
        (json!("X X\n X X"), "could mean"),
        (json!("# . #\n. . .\n# . # #"), "ragged"),
        (json!("# #\n1 0"), "use rule"),
        (json!([[1, -1], [1, 1]]), "write a rule of + and -"),
        (json!("1 -1\n-1 1"), "write a rule of + and -"),
        (json!("* */**"), "ragged"),
        (json!("ab./..."), "use rule"),
        (json!("X,,X"), "an empty cell at row 0, column 1"),
        (json!("X,X\n,\nX,X"), r#""XX/XX" or "XX/../XX""#),
        (json!("X\tX\n\t\nX\tX"), r#""XX/XX" or "XX/../XX""#),
        (json!("\tX\t\n\tX\t"), r#""X/X" or ".X./.X.""#),
        (json!([1, 0, 1]), r#""101" or "1/0/1""#),
        (json!([[1, 10]]), r#""10" at row 0, column 1"#),
        (json!([[1, 0.5]]), r#""0.5" at row 0, column 1"#),
        (json!([["1", "1.0"]]), r#""1.0" at row 0, column 1"#),
        (json!([[1, 0], [1]]), "ragged"),
        (json!([[], []]), "nothing in row 0"),
    ];
    for (mask, detail) in masks {
        let reply = service.post("/fractal/region", json!({ "depth": 1, "mask": mask }).to_string()).await;
        reply.is_error(422, "invalid_value", "mask", detail);
    }
    let patterns = [
        ("01,10", "put / or line ends between rows"),
        ("01 10", "' ' at row 0, column 2"),
        ("1,0;0,0", "put / or line ends between rows"),
        ("0.0/0.0", "'.' at row 0, column 1"),
        (" 0/0 ", "' ' at row 0, column 0"),
        ("0 1\n\n1 0", "several layers"),
        ("1 1/111", r#"write each blank as 0, as in "101/111""#),
        ("\n\n", "nothing in row 0"),
    ];
    for (pattern, detail) in patterns {
        let reply = service.post("/carpet/count", json!({ "s": 1, "pattern": pattern }).to_string()).await;
        reply.is_error(422, "invalid_value", "pattern", detail);
    }
}
