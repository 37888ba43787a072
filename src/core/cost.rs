//! The price of each piece of work, in steps of about a nanosecond.
//!
//! Raising a price can turn an answer into a refusal, which breaks a released request.

// Requests and memory.

/// Reading `bytes` of a request.
pub const fn read_request(bytes: usize) -> usize {
    8 * bytes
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

// Rendering.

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
