//! Times the engine against two baselines, and shows how its time grows.
//!
//!     cargo bench [-- contest | words | surveys | far | curves | batches | complexity | special | PATH?QUERY...]
//!
//! Every call starts from nothing: it builds the rule, reads the bounds or the pattern, and answers.
//! `benches/peers.py` runs this with `--for-peers CASE FILE` to get one case's time and answer.

mod baselines;
mod batches;
mod complexity;
mod curves;
mod far;
mod special;
mod surveys;
mod timing;

use std::cell::RefCell;
use std::hint::black_box;

use baselines::{by_bytes, by_memcmp, digit_walk, line_scan, seam_kmp};
use fractald::internal::{
    self, Budget, Encoder, Format, Fractal, Grid, PALETTE, PRESETS, Paint, Pattern, Renderer, Steps, Window,
};
use num_bigint::BigUint;
use timing::{medians, show};

/// The allocator that the service runs on.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const VALID: &str = "a benchmark's input is valid";
const GROWTH_HEADING: &str = "\n| Work | Sizes | Times | Each step costs |\n| --- | --- | --- | --- |";
const RING: [&str; 3] = ["000", "010", "000"];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, case, file] = &arguments[..]
        && flag == "--for-peers"
    {
        return for_peers(case, file);
    }
    if arguments.first().is_some_and(|first| first.starts_with('/')) {
        return surveys::time(&arguments);
    }
    if arguments == ["special"] {
        return special::gains();
    }
    println!("| Work | fractald | Baseline | Its time | Ratio |\n| --- | --- | --- | --- | --- |");
    if arguments == ["contest"] {
        return against_baselines();
    }
    if arguments == ["words"] {
        return against_seam_kmp();
    }
    if arguments == ["curves"] {
        return curves::against_walking();
    }
    if arguments == ["batches"] {
        return batches::against_others();
    }
    if arguments == ["complexity"] {
        complexity::against_censuses();
        println!("{GROWTH_HEADING}");
        return complexity::growth();
    }
    if arguments == ["surveys"] {
        return surveys::against_easier_requests();
    }
    if arguments == ["far"] {
        far::against_near_depths();
        println!("{GROWTH_HEADING}");
        return far::growth();
    }
    against_baselines();
    against_seam_kmp();
    surveys::against_easier_requests();
    far::against_near_depths();
    curves::against_walking();
    batches::against_others();
    complexity::against_censuses();
    println!("{GROWTH_HEADING}");
    growth();
    surveys::growth();
    complexity::growth();
    far::growth();
    special::gains();
}

fn ample() -> Budget {
    Budget::new(Steps::MAX, usize::MAX)
}

fn at(fractal: Fractal, depth: usize) -> Fractal {
    fractal.at_depth(black_box(depth), &mut ample()).expect(VALID)
}

fn carpet(depth: usize) -> Fractal {
    at(Fractal::carpet(black_box(3), 1).expect(VALID), depth)
}

fn preset(name: &str, depth: usize) -> Fractal {
    at(PRESETS.iter().find(|preset| preset.name == black_box(name)).expect(VALID).fractal(), depth)
}

fn window(fractal: &Fractal, bounds: Option<&[String; 4]>) -> Window {
    let mut window = Window::whole(fractal, &mut ample()).expect(VALID);
    if let Some(bounds) = black_box(bounds) {
        let parse = |text: &String| text.parse::<u64>().map_or_else(|_| text.parse().expect(VALID), BigUint::from);
        let [r1, r2, c1, c2] = bounds.each_ref().map(parse);
        assert!(window.spans[1].begin_at(r1) && window.spans[1].end_at(r2));
        assert!(window.spans[2].begin_at(c1) && window.spans[2].end_at(c2));
    }
    window
}

fn encoder(fractal: &Fractal, bounds: Option<&[String; 4]>, format: Format) -> Box<dyn Encoder> {
    internal::region(
        fractal,
        &window(fractal, bounds),
        2,
        format,
        &Paint { scale: 1, palette: PALETTE[..].into() },
        &mut ample(),
    )
    .expect(VALID)
}

/// Encodes as the server does, dropping each chunk as if it had been sent.
fn stream(mut encoder: Box<dyn Encoder>) {
    while !encoder.is_done() {
        black_box(encoder.step().expect(VALID));
    }
}

fn count(fractal: &Fractal, bounds: Option<&[String; 4]>, rows: &[&str]) -> BigUint {
    let pattern = Pattern::new(Grid::from_rows(black_box(rows)).expect(VALID), fractal).expect(VALID);
    internal::count(fractal, &window(fractal, bounds), &pattern, &mut ample()).expect(VALID)
}

fn baseline_row(work: &str, ours: f64, baseline: &str, theirs: f64) {
    println!("| {work} | {} | {baseline} | {} | {:.1}× |", show(ours), show(theirs), theirs / ours);
}

fn against_baselines() {
    let row = baseline_row;
    let bounds = [123_456_789, 123_456_838, 987_654_321, 987_654_370];
    let text = bounds.map(|bound| bound.to_string());
    let ours = || {
        encoder(&at(Fractal::carpet(black_box(8), 2).expect(VALID), 10), Some(&text), Format::Text)
            .finish()
            .expect(VALID)
    };
    let theirs = || digit_walk(black_box(8), black_box(2), black_box(bounds));
    assert!(ours() == theirs() && ours().contains(&b'0') && ours().contains(&b'1'));
    let [ours, theirs] = medians([&ours, &theirs]);
    row("50×50 window, s = 10, n = 8, k = 2", ours, "digit walk", theirs);

    let blank = ".".repeat(50);
    for (name, pattern, time) in
        [("`X...X`", vec!["X...X"], 9), ("`X...X`", vec!["X...X"], 15), ("blank 50×50", vec![&*blank; 50], 9)]
    {
        let ours = || count(&at(Fractal::cantor(), time as usize), None, &pattern);
        let bytes = || line_scan(black_box(&pattern), black_box(time), by_bytes).into();
        let memcmp = || line_scan(black_box(&pattern), black_box(time), by_memcmp).into();
        assert!(ours() == bytes() && ours() == memcmp());
        let [ours, bytes, memcmp] = medians([&ours, &bytes, &memcmp]);
        row(&format!("dust, {name}, time {time}"), ours, "line scan", bytes);
        row("the same", ours, "line scan with `memcmp`", memcmp);
    }

    let [ours, theirs] = surveys::density_against_counts();
    row("exact 100×100 density of the carpet, s = 20", ours, "10,000 of fractald's counts", theirs);
}

/// The cells of the Fibonacci word from `first`, as text.
fn fibonacci(first: u64, cells: u64) -> Box<dyn Encoder> {
    let bounds = [0, 0, first, first + cells - 1].map(|bound| bound.to_string());
    encoder(&preset("fibonacci", 100), Some(&bounds), Format::Text)
}

fn against_seam_kmp() {
    let piece = String::from_utf8(fibonacci(123_456_789, 100_000).finish().expect(VALID)).expect(VALID);
    let pattern = piece.trim_end();
    let ours = || count(&preset("fibonacci", 100), None, &[pattern]);
    let whole = || seam_kmp::<false>(black_box(pattern.as_bytes()), black_box(100)).into();
    let resumed = || seam_kmp::<true>(black_box(pattern.as_bytes()), black_box(100)).into();
    assert!(ours() == whole() && ours() == resumed() && ours() > BigUint::ZERO);
    let [ours, whole, resumed] = medians([&ours, &whole, &resumed]);
    baseline_row("a pattern of 100,000 cells in the Fibonacci word, depth 100", ours, "KMP across each seam", whole);
    baseline_row("the same", ours, "KMP that resumes at each seam and stops early", resumed);
}

fn growth() {
    let row = growth_row;
    // Bounds that share no structure with the grid: from 1/7 of the way along an axis.
    let from_a_seventh = |depth: u32, side: Option<u32>| {
        let first = BigUint::from(3u8).pow(depth) / 7u8;
        let last = side.map_or_else(|| &first * 6u8, |side| &first + side - 1u8);
        [&first, &last, &first, &last].map(BigUint::to_string)
    };

    let windows = [1000, 3162, 10_000].map(|side| from_a_seventh(20, Some(side)));
    row(
        "carpet region as text, s = 20",
        "10^6, 10^7, 10^8 cells",
        each(&windows, |bounds| stream(encoder(&carpet(20), Some(bounds), Format::Text))),
    );

    let cut = |side| encoder(&carpet(20), Some(&from_a_seventh(20, Some(side))), Format::Text).finish().expect(VALID);
    let patterns = [100, 316, 1000].map(|side| String::from_utf8(cut(side)).expect(VALID));
    let patterns = patterns.each_ref().map(|text| text.lines().collect::<Vec<_>>());
    row(
        "count a piece of the carpet, s = 20",
        "10^4, 10^5, 10^6 cells",
        each(&patterns, |rows| count(&carpet(20), None, rows)),
    );

    let depths = [100, 1000, 10_000];
    let sizes = "depth 100, 1,000, 10,000";
    let small = depths.map(|depth| (depth as usize, from_a_seventh(depth, Some(50))));
    let large = depths.map(|depth| (depth as usize, from_a_seventh(depth, None)));
    row(
        "50×50 carpet region",
        sizes,
        each(&small, |(depth, bounds)| stream(encoder(&carpet(*depth), Some(bounds), Format::Text))),
    );
    row(
        "count `X...X` in the dust",
        sizes,
        each(&small, |(depth, _)| count(&at(Fractal::cantor(), *depth), None, &["X...X"])),
    );
    row(
        "count rings in a carpet window",
        sizes,
        each(&large, |(depth, bounds)| count(&carpet(*depth), Some(bounds), &RING)),
    );
}

fn growth_row(work: &str, sizes: &str, times: [f64; 3]) {
    let steps = format!("{:.1}×, {:.1}×", times[1] / times[0], times[2] / times[1]);
    println!("| {work} | {sizes} | {} | {steps} |", times.map(show).join(", "));
}

fn each<I, T>(inputs: &[I; 3], work: impl Fn(&I) -> T) -> [f64; 3] {
    medians([&|| work(&inputs[0]), &|| work(&inputs[1]), &|| work(&inputs[2])])
}

/// Prints one case's time in seconds, and writes its answer to `file`.
fn for_peers(case: &str, file: &str) {
    const SIDE: usize = 6561;
    let time = |work: &dyn Fn() -> Vec<u8>| (medians([work])[0], work());
    let ring = |depth| time(&|| count(&carpet(depth), None, &RING).to_string().into());
    let in_array = |fill: &dyn Fn(&mut Vec<u8>)| {
        let array = RefCell::new(vec![0; SIDE * SIDE]);
        (medians([&|| fill(black_box(&mut array.borrow_mut()))])[0], array.take())
    };
    let (seconds, answer) = match case {
        "stream" => {
            let whole = || encoder(&carpet(8), None, Format::Npy);
            (medians([&|| stream(whole())])[0], whole().finish().expect(VALID))
        }
        "fibonacci-stream" => {
            let word = || fibonacci(0, 100_000_000);
            (medians([&|| stream(word())])[0], word().finish().expect(VALID))
        }
        "fibonacci" => time(&|| fibonacci(0, 100_000_000).finish().expect(VALID)),
        "array" => in_array(&|array| {
            let mut cells = Renderer::new(&carpet(8), &window(&carpet(8), None), &[0, 1], &mut ample()).expect(VALID);
            array.clear();
            (0..SIDE).for_each(|_| cells.read(SIDE, array));
        }),
        "memset" => in_array(&|array| array.fill(black_box(1))),
        "png" => time(&|| encoder(&carpet(8), None, Format::Png).finish().expect(VALID)),
        "ring-8" => ring(8),
        "ring-9" => ring(9),
        "triangle" => time(&|| count(&preset("sierpinski-triangle", 1000), None, &["X.", "XX"]).to_string().into()),
        url if url.starts_with('/') => (medians([&|| surveys::stream(url)])[0], surveys::ask(url)),
        _ => panic!("there is no case {case}"),
    };
    std::fs::write(file, answer).expect("the answer's file is writable");
    println!("{seconds}");
}
