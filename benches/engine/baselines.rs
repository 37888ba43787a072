//! What a good contest solution does, as fast as it can be made without changing its method.

/// The carpet's window, each cell on its own, by its digits, stopping at the first hole.
pub fn digit_walk(n: u32, k: u32, [r1, r2, c1, c2]: [u32; 4]) -> Vec<u8> {
    let margin = (n - k) / 2;
    let in_centre = |digit: u32| digit.wrapping_sub(margin) < k;
    let cell = |mut row: u32, mut column: u32| {
        // Once a coordinate is 0 its remaining digits are too, and 0 is never in the centre.
        while row > 0 && column > 0 {
            if in_centre(row % n) && in_centre(column % n) {
                return b'1';
            }
            row /= n;
            column /= n;
        }
        b'0'
    };
    let mut text = Vec::with_capacity(((r2 - r1 + 1) * (c2 - c1 + 2)) as usize);
    for row in r1..=r2 {
        text.extend((c1..=c2).map(|column| cell(row, column)));
        text.push(b'\n');
    }
    text
}

/// Compares a byte at a time, stopping at the first difference.
pub fn by_bytes(one: &[u8], other: &[u8]) -> bool {
    one.iter().zip(other).all(|(one, other)| one == other)
}

/// Compares the first bytes, and then the rest with the C library's vectorised `memcmp`.
pub fn by_memcmp(one: &[u8], other: &[u8]) -> bool {
    one[0] == other[0] && one == other
}

/// Counts a pattern in the dust by sliding its two projections along the Cantor string.
pub fn line_scan(pattern: &[&str], time: u32, same: impl Fn(&[u8], &[u8]) -> bool) -> u64 {
    let mut line = Vec::with_capacity(3usize.pow(time));
    line.push(b'X');
    for _ in 0..time {
        let length = line.len();
        line.resize(2 * length, b'.');
        line.extend_from_within(..length);
    }

    let mut rows = vec![b'.'; pattern.len()];
    let mut columns = vec![b'.'; pattern[0].len()];
    let cells = || {
        pattern
            .iter()
            .enumerate()
            .flat_map(|(row, text)| text.bytes().enumerate().map(move |(column, cell)| (row, column, cell)))
    };
    for (row, column, _) in cells().filter(|&(.., cell)| cell == b'X') {
        rows[row] = b'X';
        columns[column] = b'X';
    }
    if cells().any(|(row, column, cell)| cell != b'X' && rows[row] == b'X' && columns[column] == b'X') {
        return 0;
    }

    let slide =
        |projection: &[u8]| line.windows(projection.len()).filter(|window| same(window, projection)).count() as u64;
    let down = slide(&rows);
    let across = slide(&columns);
    if rows.contains(&b'X') {
        return down * across;
    }
    // A blank pattern matches wherever its rows are blank or its columns are.
    let places = |projection: &[u8]| (line.len() + 1).saturating_sub(projection.len()) as u64;
    down * places(&columns) + across * places(&rows) - down * across
}

/// Knuth, Morris and Pratt's matcher. Its state is how many of the pattern's cells end at the present place.
struct Kmp<'a> {
    pattern: &'a [u8],
    /// The state to fall back to from each, which skips those that would fail on the same cell. -1 skips the cell.
    fallback: Vec<i32>,
}

#[expect(clippy::cast_sign_loss, reason = "a state is an index only where it is not negative")]
impl<'a> Kmp<'a> {
    fn new(pattern: &'a [u8]) -> Self {
        let mut kmp = Self { pattern, fallback: vec![-1; pattern.len() + 1] };
        let mut state = -1;
        for (at, &cell) in pattern.iter().enumerate() {
            state = kmp.next(state, cell);
            let fails_again = pattern.get(at + 1) == Some(&pattern[state as usize]);
            kmp.fallback[at + 1] = if fails_again { kmp.fallback[state as usize] } else { state };
        }
        kmp
    }

    fn next(&self, mut state: i32, cell: u8) -> i32 {
        while state >= 0 && self.pattern[state as usize] != cell {
            state = self.fallback[state as usize];
        }
        state + 1
    }

    /// The matches that end in `text`, and the state after it. With `SEAM`, it stops once none can have begun before.
    fn scan<const SEAM: bool>(&self, mut state: i32, text: &[u8]) -> (u128, i32) {
        let mut matches = 0u32;
        for (at, &cell) in text.iter().enumerate() {
            if SEAM && state as usize <= at {
                break;
            }
            state = self.next(state, cell);
            if state as usize == self.pattern.len() {
                matches += 1;
                state = self.fallback[self.pattern.len()];
            }
        }
        (matches.into(), state)
    }
}

/// Counts a pattern in the Fibonacci word, where each level is the last one and then the one before: their two counts,
/// and the matches across the seam. `depth` must be great enough for both to be as long as the pattern.
///
/// Contest solutions scan both sides of each seam. With `RESUME`, a level keeps the matcher's state at its end, so that
/// only the far side is scanned, and only for as long as a match may cross.
pub fn seam_kmp<const RESUME: bool>(pattern: &[u8], depth: usize) -> u128 {
    let kmp = Kmp::new(pattern);
    let reach = pattern.len() - 1;
    // Each level begins with the one before, so one word holds both.
    let mut word = b"01".to_vec();
    let mut shorter = 1;
    let mut level = 1;
    while shorter < pattern.len() {
        let length = word.len();
        word.extend_from_within(..shorter);
        shorter = length;
        level += 1;
    }
    let (count, state) = kmp.scan::<false>(0, &word[..shorter]);
    let (more, last_state) = kmp.scan::<false>(state, &word[shorter..]);
    let tail = |end: usize| &word[end - reach..end];
    let mut before = (count, state, tail(shorter));
    let mut last = (count + more, last_state, tail(word.len()));
    for _ in level..depth {
        let (across, _) = if RESUME {
            kmp.scan::<true>(last.1, &word[..reach])
        } else {
            kmp.scan::<false>(kmp.scan::<false>(0, last.2).1, &word[..reach])
        };
        (before, last) = (last, (last.0 + before.0 + across, before.1, before.2));
    }
    last.0
}
