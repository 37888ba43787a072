//! How an L-system is read: whole, from a URL, and with the slips that people make.

use serde_json::{Value, json};

use crate::support::{Reply, Service};

async fn ask(service: &Service, question: &str, fields: &Value) -> Reply {
    service.post(&format!("/fractal/{question}?format=text"), fields.to_string()).await
}

#[tokio::test]
async fn a_bare_plus_is_a_space() {
    let service = Service::start().await;
    for (query, text) in [
        ("rule=F%3DF+%5B-F%5D+F&start=F", "F[-F]F\n"),
        ("rule=F%3DF+-F&start=F", "F-F\n"),
        ("rule=F+-%3E+F+%2B+F&start=F", "F+F\n"),
        ("rule=F+-%3E+F%2BF&start=F", "F+F\n"),
        ("rule=0-%3E0+1+2%2C1-%3E0+2%2C2-%3E&start=0", "012\n"),
        ("rule=0+-%3E+01,+1+-%3E+10&start=0", "01\n"),
        ("rule=F:F%2BG,+G:F&start=F", "F+G\n"),
        ("rule=0:01,1:0&start=0&symbols=0%3A%2A%2C1%3A+", "* \n"),
        ("mask=X+X/XXX", "X X\nXXX\n"),
        ("lsystem=axiom:+F%0AF+-%3E+F-F&c2=2^1+0", "F-F\n"),
    ] {
        assert_eq!(service.get(&format!("/fractal/region?format=text&depth=1&{query}")).await.text(), text, "{query}");
    }
    assert_eq!(service.get("/carpet/count?s=1&pattern=0+1+0").await.json()["count"], "1");
    let end = service.get("/fractal/curve?rule=F:F-F&start=F&depth=1&angle=2.25E+01&heading=+22.5").await.json();
    assert_eq!(end["end"], json!({ "x": "1.923879533", "y": "0.382683432" }));
}

#[tokio::test]
async fn a_bare_plus_that_may_be_a_plus_is_refused() {
    let service = Service::start().await;
    for (query, field, readings) in [
        ("region?rule=F:F+F--F+F&start=F", "rule", r#""F:F%2BF--F%2BF" or "F:F%20F--F%20F""#),
        ("region?rule=+:+-,-:-+&start=+", "rule", r#""%2B:%2B-,-:-%2B" or "%20:%20-,-:-%20""#),
        ("region?rule=F:F-F&start=F+-F", "start", r#""F%2B-F" or "F%20-F""#),
        ("region?rule=0:01,1:10&start=0&symbols=0:+,1:-", "symbols", r#""0:%2B,1:-" or "0:%20,1:-""#),
        ("region?rule=F+=+F+F--F+F&start=F", "rule", r#""F%2B=%2BF%2BF--F%2BF" or "#),
        ("region?rule=F+=+F-F+&start=F", "rule", "%2B"),
        ("curve?rule=F+=+F+G&start=F&angle=60", "rule", "%2B"),
        ("region?rule=F:F+F-F,G:G%2BF&start=F", "rule", "%2B"),
        ("region?lsystem=axiom:+F+F%0AF:F-F", "lsystem", "%2B"),
        ("region?mask=+++/+.+", "mask", "%2B"),
        ("count?rule=%2B:%2B-,-:-%2B&start=%2B&pattern=-+", "pattern", r#""-%2B" or "-%20""#),
        ("density?rule=%2B:%2B-,-:-%2B&start=%2B&width=2&of=+", "of", "%2B"),
        ("curve?preset=dragon-curve&turtle=+:right", "turtle", "%2B"),
    ] {
        service.get(&format!("/fractal/{query}&depth=2")).await.is_error(422, "invalid_value", field, readings);
    }
    // With pluses this word is too long, and with spaces it is not. That does not make it one of spaces.
    let too_long = service.get("/fractal/region?rule=F:F+G,G:G+F&start=F&depth=25").await;
    too_long.is_error(422, "invalid_value", "rule", "%2B");
}

#[tokio::test]
async fn its_brackets_are_cells_for_every_question() {
    let service = Service::start().await;
    for (fields, word) in [
        (json!({ "rule": "F:F[+G]F,G:[F]", "start": "G" }), "[F[+G]F]"),
        (json!({ "rules": ["F:F[+G]F,G:[F]"], "start": "G" }), "[F[+G]F]"),
        (json!({ "rule": "F:F+F", "start": "[F]" }), "[F+F+F+F]"),
        (json!({ "rule": "F:FF", "start": "F+F" }), "FFFF+FFFF"),
        (json!({ "rule": "F --> [+ F]", "start": "F" }), "[+[+F]]"),
        (json!({ "rule": "F ⟶ F+G, G ⟶ []", "start": "F" }), "F+G+[]"),
        (json!({ "preset": "dragon-curve", "start": "[Y] | F" }), "[-FX+YF+--FX-Y]|F"),
        // These rules have lists for blocks.
        (json!({ "rule": "F -> [F, +, G], G -> [F]", "start": "[G]" }), "F+G"),
        (json!({ "rule": "{'F': 'F+G', 'G': []}", "start": "F" }), "F+G+"),
        (json!({ "rule": "+ -> [+ -], - -> [-]", "start": "+" }), "+--"),
        (json!({ "rule": { "F": ["F", "[", "G", "]"] }, "start": "F" }), "F[G][G]"),
    ] {
        let mut fields = fields;
        fields["depth"] = 2.into();
        assert_eq!(ask(&service, "region", &fields).await.text().trim_end(), word, "{fields}");
        if word.contains(['F', 'G']) && word.contains('+') {
            fields["angle"] = 90.into();
            let built = json!({ "rule": "F:F,G:G", "start": word, "depth": 0, "angle": 90 });
            assert_eq!(ask(&service, "curve", &fields).await.text(), ask(&service, "curve", &built).await.text());
        }
    }
}

#[tokio::test]
async fn a_slip_is_refused_with_its_cause() {
    let service = Service::start().await;
    for (fields, field, cause) in [
        (json!({ "rule": "f=f+f", "start": "F" }), "start", "nothing would ever grow"),
        (json!({ "rule": { "f": ["f", "+", "f"] }, "start": "F+F" }), "start", "only 'f' has one"),
        (json!({ "rules": ["X=X+YF+", "Y=-FX-Y"], "start": "FX" }), "rules", "together, as rule"),
        (json!({ "rules": ["F=G+G", "G=F-F"], "start": "FG" }), "rules", "together, as rule"),
        (json!({ "rule": "F -> F+F Koch", "start": "F" }), "rule", r#""Koch", which looks like a word"#),
        (json!({ "rules": ["F -> F+F Koch"], "start": "F" }), "rules", r#""Koch""#),
        (json!({ "rule": "F:F+F", "start": "Premise F" }), "start", "looks like a word"),
        (json!({ "rule": { "F": "F+F", "X": null }, "start": "FX" }), "rule", r#""null""#),
        (json!({ "rule": "{'F':'F+F','X':None}", "start": "FX" }), "rule", r#""None""#),
        (json!({ "rule": "X->X+YF+ and Y->-FX-Y", "start": "FX" }), "rule", "and"),
        (json!({ "rule": "A:B-A-B,B:A+B+A", "start": "A" }), "turtle", "as in turtle=A:draw"),
        (json!({ "rule": "F:F+F", "start": "F", "symbols": "F:A" }), "turtle", "draws or moves"),
        (json!({ "rule": "F:FLFRRFLF", "start": "F" }), "turtle", "as in turtle=L:left"),
        (json!({ "rule": "f(a) = abc", "start": "a" }), "rule", "write the symbol alone"),
        (json!({ "rule": r#"rule = {"F": "F+F"}"#, "start": "F" }), "rule", "send only what follows"),
        (json!({ "rules": { "F": "F+F" }, "start": "F" }), "rules", "send it as rule"),
        (json!({ "rules": "F:F+F,G:G", "start": "F" }), "rules", "send it as rule"),
        (json!({ "rule": "axiom: F\nF -> F+F" }), "rule", "as lsystem"),
    ] {
        let mut fields = fields;
        (fields["depth"], fields["angle"]) = (1.into(), 60.into());
        ask(&service, "curve", &fields).await.is_error(422, "invalid_value", field, cause);
    }
    for (fields, steps) in [
        (json!({ "rule": "F:F+ or F,o:o,r:r", "start": "F" }), "2\n"),
        (json!({ "rule": "F:ab+ff", "start": "F", "turtle": "a:draw" }), "3\n"),
        (json!({ "rule": "F:ab+F", "start": "F", "symbols": "a:F,b:G" }), "3\n"),
        (json!({ "rule": "F:FLF", "start": "F", "turtle": "L:none" }), "2\n"),
        (json!({ "rule": "F:FF", "start": "F" }), "2\n"),
    ] {
        let mut fields = fields;
        (fields["depth"], fields["angle"], fields["limit"]) = (1.into(), 60.into(), 0.into());
        assert_eq!(ask(&service, "curve", &fields).await.text(), steps, "{fields}");
    }
}

#[tokio::test]
async fn a_whole_system_means_its_fields() {
    let service = Service::start().await;
    let apart = json!({ "rule": "X:X+YF+,Y:-FX-Y", "start": "FX", "angle": 22.5, "heading": 90, "depth": 3 });
    let expected = ask(&service, "curve", &apart).await.text();
    for system in [
        "axiom = FX\nX -> X+YF+\nY -> -FX-Y\nangle = 22.5\nheading = 90\nn = 3",
        "variables : X Y\r\nconstants : F + −\r\nstart  : FX\r\nrules  : (X → X+YF+), (Y → −FX−Y)\r\nangle  : 22.5°\r\n\
         Heading: 90 degrees\r\nITERATIONS: 3\r\n",
        "# Dragon\nω : F X  // the axiom\n\nProduction rules:\n  X --> X + Y F +; Y ⟶ - F X - Y  # both\nδ=45/2\n\
         heading: '90'\ndepth: \"3\"",
        "Premise: \"FX\",\nTurning angle: 2.25E+01,\nProductions: X=\"X+YF+\", Y=\"-FX-Y\"\nheading=90\nN=3",
    ] {
        assert_eq!(ask(&service, "curve", &json!({ "lsystem": system })).await.text(), expected, "{system}");
    }
    let overridden = json!({ "lsystem": "axiom: Y\nX:X+YF+\nY:-FX-Y\nangle: π/8\nn: 9", "start": "FX", "angle": 22.5, "heading": 90, "depth": 3 });
    assert_eq!(ask(&service, "curve", &overridden).await.text(), expected);
    // Other questions have no use for the angle, and `n` before anything but a number is a symbol.
    let word = json!({ "lsystem": "start: n\nn = nA[B]\nangle: 60\niterations: 2" });
    assert_eq!(ask(&service, "region", &word).await.text(), "nA[B]A[B]\n");
}

#[tokio::test]
async fn a_refusal_of_a_whole_system_names_the_line() {
    let service = Service::start().await;
    for (system, cause) in [
        ("axiom: F\nF -> F+F\nKoch curve", r#""Koch curve" in line 3"#),
        ("axiom: F\nn=4, δ=90°\nF -> F+F", "line 2"),
        ("axiom: F, F -> F+F\nG -> G", "line 1, which has more than a label"),
        ("ω : F\np : F → F+F", "line 2, which has two arrows"),
        ("axiom:\nF -> F+F", "line 1, which has no value"),
        ("axiom: F\nF -> F+F\nstart: G", "line 3, but an earlier line"),
        ("axiom: F\nF -> F+F\nF -> F-F", "twice (in line 3)"),
        ("axiom: F\n\nF -> F+@F", "add @:@ (in line 3)"),
        ("axiom: F\nF -> F+F Koch", "(in line 2)"),
        ("axiom: F\nF -> F[+F", "do not pair up in line 2"),
        ("axiom: F\nF(1) -> F+F", "line 2"),
        ("F -> F+F\naxiom: G", "in line 2 of lsystem, start has no symbol with a block"),
        ("F -> F+F\naxiom: F\nheading: up", "in line 3 of lsystem, heading is \"up\""),
        ("Koch {\n Angle 6\n Axiom F\n F=F+F--F+F\n }", "\"angle: 360/6\""),
        ("Angle 6\nAxiom F\nF=F+F--F+F", "turtle=G:move"),
        ("axiom: F\nangle: 60", "has no production"),
    ] {
        let fields = json!({ "lsystem": system, "depth": 1, "angle": 60 });
        ask(&service, "curve", &fields).await.is_error(422, "invalid_value", "lsystem", cause);
    }
}
