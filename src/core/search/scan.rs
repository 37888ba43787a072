//! Searches a small window by rendering it, for when a pattern's ancestors multiply.
//!
//! Each name that the pattern mentions gets a bitmap of the window, and the matches are the AND of those bitmaps,
//! each shifted by its cell's place. That takes O(cells × fixed cells / 64) steps after the rendering.

use num_bigint::BigUint;

use super::page::Listing;
use crate::core::model::bits;
use crate::core::{Budget, Error, Fractal, PLACES, Pattern, Renderer, Span, Window, cost};

/// The most columns that are rendered at once, which bounds the renderer's memory. A multiple of 64.
const STRIP: usize = if cfg!(test) { 64 } else { 1 << 18 };

/// Rows of bits, each from the lowest bit of a word of its own.
struct Bitmap {
    words: Vec<u64>,
    across: usize,
}

/// The steps and bytes that a scan of this size needs, but for its listing.
pub fn price(fractal: &Fractal, (height, width): (usize, usize), fixed: usize) -> Option<(usize, usize)> {
    let (rows, columns) = (height.min(width), height.max(width));
    let words = rows.checked_mul(columns / 64 + 2).filter(|words| words.checked_mul(1 << 28).is_some())?;
    let bitmaps = fixed.min(fractal.alphabet().len()) + 1;
    let strips = columns.div_ceil(STRIP) * cost::begin_strip(fractal.rule().cells().len(), fractal.depth());
    Some((strips + cost::scan(rows, words, bitmaps, fixed), 8 * words * bitmaps + 8 * columns.min(STRIP)))
}

/// Counts `pattern`, which fits in `window`, and lists its matches from the window's own corner.
pub fn scan(
    fractal: &Fractal,
    window: &Window,
    pattern: &Pattern,
    listing: &mut Listing<'_>,
    budget: &mut Budget,
) -> Result<BigUint, Error> {
    // Short rows are slow to render, so a tall window is turned on its side.
    let turned = window.height() > window.width();
    let matches = if turned {
        let window = Window { rows: window.columns.clone(), columns: window.rows.clone() };
        find_all(&fractal.transposed(), &window, &pattern.transposed(), budget)
    } else {
        find_all(fractal, window, pattern, budget)
    }?;
    let count = BigUint::from(matches.words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>());
    if listing.wants_any_of(&count) {
        list(&matches, turned, listing, budget)?;
    }
    Ok(count)
}

/// A bit for each corner at which the pattern matches.
fn find_all(fractal: &Fractal, window: &Window, pattern: &Pattern, budget: &mut Budget) -> Result<Bitmap, Error> {
    let [height, width] = [window.height(), window.width()].map(|side| side.try_into().unwrap_or(usize::MAX));
    let fixed = || {
        pattern
            .fixed_cells(fractal)
            .map(|(row, column, set)| (row, column, fractal.name_of(set.trailing_zeros() as u8)))
    };
    let names = fixed().fold(0u16, |names, (_, _, name)| names | 1 << name);
    let cells = render(fractal, window, (height, width), names, budget)?;

    let (rows, columns) = (height - pattern.height + 1, width - pattern.width + 1);
    let across = columns.div_ceil(64);
    let mut matches = Bitmap { words: budget.filled(u64::MAX, rows * across)?, across };
    for row in matches.words.chunks_mut(across) {
        row[across - 1] >>= 64 * across - columns;
    }
    for (down, right, name) in fixed() {
        budget.spend(cost::shift_bitmap(rows, rows * across))?;
        let cells = &cells[usize::from(name)];
        for (matches, row) in matches.words.chunks_mut(across).zip(cells.words.chunks(cells.across).skip(down)) {
            for (word, pair) in matches.iter_mut().zip(row[right / 64..].windows(2)) {
                *word &= pair[0] >> (right % 64) | pair[1] << 1 << (63 - right % 64);
            }
        }
    }
    Ok(matches)
}

/// A bitmap of the window for each place in the alphabet that is among `names`. Each row has a spare word.
fn render(
    fractal: &Fractal,
    window: &Window,
    (height, width): (usize, usize),
    names: u16,
    budget: &mut Budget,
) -> Result<Vec<Bitmap>, Error> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let across = width / 64 + 2;
    let bitmap =
        |name: usize| Ok(Bitmap { words: budget.filled(0, usize::from(names >> name & 1) * height * across)?, across });
    let mut bitmaps = (0..fractal.alphabet().len()).map(bitmap).collect::<Result<Vec<_>, _>>()?;
    let mut row = budget.filled(0, width.min(STRIP) + 64 + Renderer::SLACK)?;
    for left in (0..width).step_by(STRIP) {
        let (first, columns) = (&window.columns.first + left, STRIP.min(width - left));
        let strip = Span { last: &first + (columns - 1), first, reaches_edge: false };
        let mut cells = Renderer::new(fractal, &Window { rows: window.rows.clone(), columns: strip }, &PLACES, budget)?;
        for down in 0..height {
            budget.spend(cost::scan(1, columns / 64, names.count_ones() as usize, 0))?;
            row.clear();
            cells.read(columns, &mut row);
            row.resize(columns.next_multiple_of(64), 0);
            for name in bits(names) {
                // The top bit of each byte says whether it differs, and the product gathers those eight bits.
                let eight = |bytes: &[u8; 8]| {
                    let differs = (u64::from_le_bytes(*bytes) ^ (EACH_BYTE * name as u64)) + EACH_BYTE * 0x7f;
                    (!differs >> 7 & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56
                };
                for (word, cells) in bitmaps[name].words[down * across + left / 64..].iter_mut().zip(row.chunks(64)) {
                    *word = cells.as_chunks().0.iter().rfold(0, |word, bytes| word << 8 | eight(bytes));
                }
            }
        }
    }
    Ok(bitmaps)
}

/// Lists a page in the order of the window's rows, which are the bitmap's columns if it is `turned`.
fn list(matches: &Bitmap, turned: bool, listing: &mut Listing<'_>, budget: &mut Budget) -> Result<(), Error> {
    let Bitmap { ref words, across } = *matches;
    let mut skip = u64::try_from(&listing.page.skip).unwrap_or(u64::MAX);
    // A group is one word or, if the bitmap is turned, one word of each of its rows.
    let (groups, step) = if turned { (across, across) } else { (words.len(), words.len()) };
    for group in 0..groups {
        let words = || words[group..].iter().step_by(step);
        let count: u64 = words().map(|word| u64::from(word.count_ones())).sum();
        if count <= skip {
            skip -= count;
            continue;
        }
        for bit in bits(words().fold(0, |any, word| any | word)) {
            for (index, _) in words().enumerate().filter(|(_, word)| *word >> bit & 1 == 1) {
                let (row, column) =
                    if turned { (64 * group + bit, index) } else { (group / across, group % across * 64 + bit) };
                if skip > 0 {
                    skip -= 1;
                } else if listing.push(&row.into(), &column.into(), budget)?.is_break() {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}
