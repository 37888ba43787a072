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
            (row, column) = (row / n, column / n);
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

    let (mut rows, mut columns) = (vec![b'.'; pattern.len()], vec![b'.'; pattern[0].len()]);
    let cells = || {
        pattern
            .iter()
            .enumerate()
            .flat_map(|(row, text)| text.bytes().enumerate().map(move |(column, cell)| (row, column, cell)))
    };
    for (row, column, _) in cells().filter(|&(.., cell)| cell == b'X') {
        (rows[row], columns[column]) = (b'X', b'X');
    }
    if cells().any(|(row, column, cell)| cell != b'X' && rows[row] == b'X' && columns[column] == b'X') {
        return 0;
    }

    let slide =
        |projection: &[u8]| line.windows(projection.len()).filter(|window| same(window, projection)).count() as u64;
    let (down, across) = (slide(&rows), slide(&columns));
    if rows.contains(&b'X') {
        return down * across;
    }
    // A blank pattern matches wherever its rows are blank or its columns are.
    let places = |projection: &[u8]| (line.len() + 1).saturating_sub(projection.len()) as u64;
    down * places(&columns) + across * places(&rows) - down * across
}
