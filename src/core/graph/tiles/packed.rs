//! Cells packed into words, the first in the highest bits, so that words compare as their cells do.

/// A string of bits. Those past its end are 0.
#[derive(Default, Clone)]
pub struct Packed {
    pub words: Vec<u64>,
    len: usize,
}

/// The bits that a cell needs to hold one of `kinds` values. It is a power of two, so that no cell straddles two words.
pub fn cell_bits(kinds: usize) -> usize {
    (kinds.next_power_of_two().ilog2() as usize).next_power_of_two()
}

/// The first `count` cells that `words` hold.
pub fn unpack(words: &[u64], bits: usize, count: usize) -> impl Iterator<Item = u8> {
    (0..count).map(move |index| (words[index * bits / 64] << (index * bits % 64) >> (64 - bits)) as u8)
}

impl Packed {
    /// Replaces the words by `cells`, at `bits` bits each. A spare word follows, since [`Self::copy`] reads one word
    /// ahead.
    pub fn pack(&mut self, cells: &[u8], bits: usize) {
        let word = |cells: &[u8]| {
            cells.iter().fold(0, |word, &cell| word << bits | u64::from(cell)) << (64 - bits * cells.len())
        };
        self.words.clear();
        self.words.extend(cells.chunks(64 / bits).map(word).chain([0]));
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.len = 0;
    }

    /// Appends the highest `count` bits of a word whose other bits are 0.
    #[inline]
    fn push(&mut self, word: u64, count: usize) {
        let used = self.len % 64;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= word >> used;
                if used + count > 64 {
                    self.words.push(word << (64 - used));
                }
            }
            _ => self.words.push(word),
        }
        self.len += count;
    }

    /// Appends `count` bits of what `source` has packed, from bit `at` on.
    #[inline]
    pub fn copy(&mut self, source: &Self, mut at: usize, mut count: usize) {
        while count > 0 {
            let word = |index: usize| u128::from(source.words[index]);
            let next = ((word(at / 64) << 64 | word(at / 64 + 1)) << (at % 64) >> 64) as u64;
            let taken = count.min(64);
            self.push(next & u64::MAX << (64 - taken), taken);
            at += taken;
            count -= taken;
        }
    }
}
