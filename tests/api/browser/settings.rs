//! Settings belong to their fractal, a link holds them, and no careless step loses them.

use super::driver::Browser;
use super::pasting::HILBERT;
use super::user::{BACKSPACE, UP};
use crate::support::Service;

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn another_fractal_has_settings_of_its_own() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let settings = async || {
        browser.settle().await;
        browser.string("['depth', 'angle', 'turtle', 'point'].map((id) => $('#' + id).value).join()").await
    };
    browser.explore("").await;
    browser.unfold("rule").await;
    browser.paste_rule("A → A-B--B+A++AA+B-\nB → +A-BB--B-A++A+B", 2).await;
    for (field, text) in [("#angle", "60"), ("#turtle", "A:draw, B:draw"), ("#point", "5")] {
        browser.fill(field, text).await;
    }
    let gospers = "2,60,A:draw, B:draw,5";
    browser.type_into("#rule-text", &format!("+{BACKSPACE}")).await;
    assert_eq!(settings().await, gospers);
    browser.choose("dragon-curve").await;
    assert_eq!(settings().await, ",,,");
    browser.choose("rule").await;
    assert_eq!(settings().await, gospers);

    browser.press("#as-curve").await;
    browser.paste("#rule-text", &format!("{HILBERT}\nangle: 90")).await;
    assert!(settings().await == ",,," && browser.text("#coordinates").await.starts_with("4,095 steps"));
    browser.press("#undo").await;
    assert_eq!(settings().await, gospers);
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_text_is_another_fractal_only_if_all_of_the_old_one_was_selected() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let insert = async |from: usize, to: usize, text: &str| {
        let select = format!("$('#rule-text').focus(); $('#rule-text').setSelectionRange({from}, {to})");
        let announce = "$('#rule-text').dispatchEvent(new Event('beforeinput'))";
        browser.run(&format!("{select}; {announce}; document.execCommand('insertText', false, '{text}')")).await;
        browser.settle().await;
        browser.string("['rule-text', 'depth', 'angle'].map((id) => $('#' + id).value).join()").await
    };
    browser.explore("#v=4&fractal=dragon-curve").await;
    browser.unfold("rule").await;
    browser.paste_rule("F -> F+F--F+F", 2).await;
    browser.fill("#angle", "60").await;
    assert_eq!(insert(8, 10, "++").await, "F -> F+F++F+F,2,60");
    assert_eq!(insert(0, 99, "F -> F+F+++F+F").await, "F -> F+F+++F+F,,");
    // The colours that a curve's symbols had by default do not pass to a mask's.
    browser.paste("#rule-text", "F.F/.F./F.F").await;
    assert!(!browser.string("location.hash").await.contains("colors"));
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_point_belongs_to_the_depth_at_which_it_was_seen_and_a_curve_has_no_count_in_view() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=4&fractal=hilbert-curve&depth=7&point=100&pattern=F").await;
    assert!(browser.text("#coordinates").await.starts_with("x = "));
    browser.press("#auto").await;
    assert!(browser.text("#coordinates").await.ends_with("That point is of depth 7."));
    browser.unfold("pattern").await;
    browser.until("$('#total').textContent.includes('4,095') && $('#in-view').offsetParent === null").await;
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn the_empty_symbol_of_a_solid_is_the_paper_except_in_an_older_link() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    let colours = async |link: &str| {
        browser.explore(link).await;
        browser.unfold("rule").await;
        browser
            .string("[...document.querySelectorAll('#symbols input[type=color]')].map((one) => one.value).join()")
            .await
    };
    let blank_first = colours("#v=4&fractal=rule&rule=.:../..//../..,X:XX/X.//X./..&start=X").await;
    let (paper, ink) = blank_first.split_once(',').unwrap();
    let blank_last = "fractal=rule&rule=X:XX/X.//X./..,.:../..//../..&start=X";
    assert_eq!(colours(&format!("#v=4&{blank_last}")).await, format!("{ink},{paper}"));
    assert_eq!(colours(&format!("#v=3&{blank_last}")).await, blank_first);
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_link_keeps_a_curve_whose_symbols_do_not_show_that_it_is_one() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    browser.unfold("rule").await;
    for (text, commands) in [
        ("axiom: 0\n0 -> 0102\n1 -> 1\n2 -> 2\nangle: 60", "0:draw,1:left,2:right"),
        ("axiom: F\nF -> FLFRRFLF\nangle: 60", "L:left,R:right"),
    ] {
        browser.paste("#rule-text", text).await;
        assert!(browser.text("#turtle-error").await.contains("no symbol of this system"), "{text}");
        browser.fill("#turtle", commands).await;
        browser.assert_link_is_true().await;
        assert!(browser.text("#coordinates").await.contains("steps"), "{text}");
    }
    browser.finish(true).await;
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn a_pattern_is_not_lost_to_a_change_of_fractal_or_a_careless_click() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("#v=4&pattern=00/01").await;
    browser.unfold_all().await;
    browser.choose("vicsek").await;
    browser.press("#add-symbol").await;
    for other in ["cantor-dust", "haferman"] {
        browser.choose(other).await;
        browser.choose("rule").await;
        assert_eq!([browser.value("#pattern").await, browser.text("#pattern-error").await], ["XX\nX.", ""], "{other}");
    }
    browser.paste("#pattern", "XXX\nX.\nXXX").await;
    browser.press("#sketch button").await;
    assert_eq!(browser.value("#pattern").await, "XXX\nX.\nXXX");

    browser.explore("#v=4&fractal=squiral&depth=6&pattern=0").await;
    browser.unfold("census").await;
    browser.paste("#census-rows", "5").await;
    browser.paste("#census-columns", "5").await;
    browser.run("$('#more').scrollIntoView({ block: 'center' })").await;
    browser.double_click_slowly("#more").await;
    assert!(browser.value("#pattern").await == "0" && browser.is_shown("#gallery button:nth-child(96)").await);
    browser.finish(true).await;
}

impl Browser {
    /// The page has time to change between the two clicks.
    async fn double_click_slowly(&self, selector: &str) {
        let script = format!(
            "const {{ x, y }} = $('{selector}').getBoundingClientRect(); globalThis.clicked = [x + 20, y + 20]"
        );
        self.run(&script).await;
        for clicks in [1, 2] {
            let event = format!("new MouseEvent('click', {{ bubbles: true, detail: {clicks} }})");
            self.run(&format!("document.elementFromPoint(...globalThis.clicked).dispatchEvent({event})")).await;
            self.settle().await;
        }
    }
}

#[tokio::test]
#[ignore = "needs a browser and its driver on PATH"]
async fn junk_in_a_number_outlasts_a_reload_and_the_work_outlasts_a_look_at_the_docs() {
    let service = Service::start().await;
    let browser = Browser::start(&service).await;
    browser.explore("").await;
    browser.unfold_all().await;
    browser.type_into("#n", &UP.repeat(2)).await;
    browser.type_into("#k", UP).await;
    assert_eq!([browser.value("#n").await, browser.value("#k").await], ["5", "3"]);
    for field in ["#census-rows", "#n"] {
        browser.fill(field, "3e-x").await;
    }
    browser.reload().await;
    assert_eq!([browser.value("#n").await, browser.value("#census-rows").await], ["3e-x"; 2]);

    browser.choose("dragon-curve").await;
    browser.press("#zoom-in").await;
    let link = browser.string("location.hash").await;
    browser.click("header a").await;
    browser.until("$('nav a')").await;
    browser.click("nav a").await;
    browser.until("$('#stage')").await;
    assert_eq!([browser.value("#census-rows").await, browser.string("location.hash").await], ["3e-x", &link]);
    browser.finish(false).await;
}
