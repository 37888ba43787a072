//! The price of each piece of work, in steps of about a nanosecond.
//!
//! Raising a price can turn an answer into a refusal, which breaks a released request.

// Requests and memory.

/// Reading `bytes` of a request.
pub const fn read_request(bytes: usize) -> usize {
    8 * bytes
}

/// The most that tracing or deflating takes, for an encoder's measure of its effort.
pub const fn encode(effort: usize) -> usize {
    20_000 + 5 * effort
}

/// Faulting in fresh memory.
pub(super) const fn touch(bytes: usize) -> usize {
    bytes / 2
}

// Numbers.

/// About how many 64-bit words a coordinate takes.
pub(super) const fn coordinate_words(base: usize, depth: usize) -> usize {
    depth * base.next_power_of_two().ilog2() as usize / 64 + 1
}

/// Converting a number between two bases, which takes quadratic time.
pub(super) const fn convert(words: usize) -> usize {
    4 * words * words
}

/// Converting a coordinate to or from its digit at each level.
pub(super) const fn convert_coordinate(base: usize, depth: usize) -> usize {
    2 * depth + convert(coordinate_words(base, depth))
}

/// Making a counter.
pub(super) const fn new_counter(words: usize) -> usize {
    10 + words / 2
}

/// Adding a multiple of one counter to another.
pub(super) const fn multiply_add(words: usize) -> usize {
    10 + words + words / 2
}

/// Adding a multiple of one machine integer or float to another.
pub(super) const ADD_NARROW: usize = 2;
/// The same for floats with an exponent of their own.
pub(super) const ADD_SCALED: usize = 3;

/// Multiplying two big integers into a new one, and adding it to another.
pub(super) const fn multiply(words: usize, other_words: usize) -> usize {
    40 + words * other_words / 2 + words + other_words
}

/// Comparing two counters that may be far apart in memory, and are often equal.
pub(super) const fn compare(words: usize) -> usize {
    15 + words / 2
}

/// Writing a number in decimal.
pub(super) const fn print(bits: u64) -> usize {
    if bits <= 64 { 30 } else { 150 + bits as usize / 2 + convert(bits as usize / 64) / 2 }
}

/// The bytes that it then takes, with its quotes and a comma.
pub(super) const fn printed_bytes(bits: u64) -> usize {
    4 + bits as usize * 31 / 100
}

// Rendering.

/// Reading a window into memory. A short row costs more than its cells.
pub(super) const fn render(height: usize, width: usize) -> usize {
    height * (12 + width / 4)
}

/// One row of a table, copied from the power below.
pub(super) const fn table_row(width: usize) -> usize {
    4 + width / 8
}

/// Finding the ancestors of a window's first row, of which the lowest are `blocks` wide.
pub(super) const fn first_row(depth: usize, blocks: usize) -> usize {
    40 * depth + 4 * blocks
}

// The parent step.

/// Indexing a rule of this many cells by what each says about its parent.
pub(super) const fn invert_rule(cells: usize) -> usize {
    2 * cells
}

/// Finding a pattern's runs of equal rows, and clearing a memo of `keys` strips.
pub(super) const fn begin_pattern(height: usize, cells: usize, keys: usize, block_height: usize) -> usize {
    40 + keys + 8 * height + cells / 4 + block_height * block_height
}

/// Narrowing a strip by one pattern row, in `passes` over a block's width.
pub(super) const fn narrow_strip(cells: usize, passes: usize, block_width: usize) -> usize {
    cells + passes * (6 + block_width / 12)
}

/// Narrowing a strip by one that is remembered.
pub(super) const fn recall_strip(span: usize) -> usize {
    8 + span / 4
}

/// Starting a strip, and finding its dead offsets.
pub(super) const fn finish_strip(span: usize, block_height: usize) -> usize {
    10 + 2 * block_height + 2 * span
}

/// Copying a parent out of its strips.
pub(super) const fn gather_parent(height: usize, width: usize) -> usize {
    30 + 4 * height + 2 * height * width
}

// The graph of ancestors.

/// Copying a pattern in.
pub(super) const fn copy_pattern(cells: usize) -> usize {
    cells
}

/// Looking up a pattern among `known` others. A large table misses the cache on every probe.
pub(super) const fn look_up(known: usize, cells: usize) -> usize {
    (if known < 4096 { 30 } else { 200 }) + cells / 2
}

/// Noting one offset of a link.
pub(super) const ADD_LINK: usize = 15;
/// Sorting one node, link or state into place.
pub(super) const SORT_ITEM: usize = 20;

// Walking down the graph.

/// Looking up the ancestors of one or two cells at a place in the start.
pub(super) const SEED_PLACE: usize = 8;
/// Comparing one cell of a larger ancestor with the start.
pub(super) const SEED_CELL: usize = 2;
/// Passing over a link that leads nowhere.
pub(super) const SKIP_LINK: usize = 4;
/// Splitting a level's digits by the bounds that they leave tight.
pub(super) const BRANCH: usize = 20;
/// Counting the offsets of one product that lie in a branch.
pub(super) const COUNT_OFFSETS: usize = 12;
/// Listing the moves from a state.
pub(super) const BEGIN_MOVES: usize = 40;
/// Masking the offsets of one product by a branch.
pub(super) const MASK_OFFSETS: usize = 8;

/// Searching a sorted layer of states.
pub(super) fn search_layer(states: usize) -> usize {
    10 + 5 * states.max(1).ilog2() as usize
}

// When ancestors multiply.

/// Preparing to render one strip of a window, which may first be turned on its side.
pub(super) const fn begin_strip(rule_cells: usize, depth: usize) -> usize {
    2000 + 4 * rule_cells + first_row(depth, 0)
}

/// Shifting a bitmap onto the matches so far.
pub(super) const fn shift_bitmap(rows: usize, words: usize) -> usize {
    6 * rows + words
}

/// Rendering `rows` of `words` in all into `bitmaps`, and shifting one for each `fixed` cell.
pub(super) const fn scan(rows: usize, words: usize, bitmaps: usize, fixed: usize) -> usize {
    40 * rows + words * (64 + 20 * bitmaps) + fixed * shift_bitmap(rows, words)
}

/// Finding the children of one pair of symbols at some offsets, in so many rows.
pub(super) const fn meet_pairs(rows: usize, offsets: usize) -> usize {
    10 + 4 * rows + 3 * offsets / 2
}

/// All that one pair's children take, in a window that adds the states of so many `edges`. An edge's counts are half
/// as long, and its children are split between two branches.
pub(super) const fn follow_pair(rows: usize, offsets: usize, children: usize, words: usize, edges: usize) -> usize {
    let along_edge =
        if offsets < children + 64 { offsets } else { children + if children < 64 { children } else { 64 } };
    meet_pairs(rows, offsets)
        + children * multiply_add(words)
        + edges * (meet_pairs(2 * rows, offsets) + along_edge * multiply_add(words.div_ceil(2)))
}

// Density.

/// Working out a band's edges, and allocating its tables.
pub(super) const BEGIN_BAND: usize = 400;
/// Entering the start for one box, and keeping its count.
pub(super) const BEGIN_BOX: usize = 15;
/// Passing a level at which a box lies inside one cell.
pub(super) const PASS_LEVEL: usize = 2;
/// The most that keeping and writing out a rendered box takes.
pub(super) const SMALL_BOX: usize = 50;
/// Scaling one share, and writing it out.
pub(super) const FINISH_SHARE: usize = 10;

/// Adding up a rectangle of a block, when one addition costs `add`.
pub(super) const fn add_rectangle(lanes: usize, add: usize) -> usize {
    2 + lanes * add
}

/// Following a box's corner through one level.
pub(super) const fn corner(lanes: usize, add: usize) -> usize {
    2 + 3 * add_rectangle(lanes, add)
}

/// What counting a box by its corners usually takes.
pub(super) const fn usual_box(lanes: usize) -> usize {
    if cfg!(test) { 20 } else { 8 * corner(lanes, ADD_NARROW) }
}

/// Rendering rows, and adding each to the sums of their columns.
pub(super) const fn add_cells(height: usize, width: usize) -> usize {
    height * (15 + width / 12)
}

/// Adding up the columns of one row of boxes.
pub(super) const fn add_columns(width: usize, boxes: usize) -> usize {
    width / 2 + 8 * boxes
}

// Census.

/// Counting one offset towards its child.
pub(super) const MEET_CHILD: usize = 4;
/// Finding the offsets that lead from one size to another.
pub(super) const PAIR_SHELVES: usize = 40;

/// Reaching counters that no longer fit in the cache.
pub(super) const fn miss_cache(counters: usize, words: usize) -> usize {
    if counters * words < 1 << 17 { 0 } else { counters * (20 + 8 * words) }
}

/// Packing or unpacking cells one by one.
pub(super) const fn unpack(cells: usize) -> usize {
    10 + 2 * cells
}

/// Appending `runs` of bits that fill `words` in all.
pub(super) const fn copy_bits(runs: usize, words: usize) -> usize {
    4 * runs + 2 * words
}

// Series.

/// Finding the next prime, and reducing `terms` of `words` in all by it.
pub(super) const fn residues(terms: usize, words: usize) -> usize {
    5000 + 10 * terms + 12 * words
}

/// One round of Berlekamp–Massey.
pub(super) const fn correct_recurrence(length: usize) -> usize {
    60 + 4 * length
}

/// Joining one more residue to each of `count` integers.
pub(super) const fn join_residues(count: usize, words: usize) -> usize {
    count * (150 + 12 * words)
}
