//! The special methods, and a switch by which a benchmark learns what each of them gains.

use std::cell::Cell;

thread_local! {
    static SWITCHED_OFF: Cell<Option<Special>> = const { Cell::new(None) };
}

/// A method that is used in place of a general one, where it is quicker. `docs/design.md` describes each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Special {
    /// For a search under small equal blocks.
    Ancestors,
    /// For a search in a small window.
    Scan,
    /// For a count of two fixed cells.
    Pairs,
    /// For a pattern of wildcards alone.
    EveryPlacement,
    /// For a count or the complexity of a word that grows slowly.
    Seams,
    /// For many weighted patterns of one shape.
    OneCensus,
    /// For a batch of counts in many windows.
    WindowSums,
    /// For the text of a word that grows slowly.
    DepthFirst,
    /// For a density of a shallow window.
    SummedBoxes,
    /// For a density of a flat grid.
    FourCorners,
    /// For a density of large boxes.
    PowerOfTheRule,
    /// For single points of a deep curve of right angles.
    Leaps,
}

impl Special {
    /// Does `work` on this thread without the method.
    pub fn without<T>(self, work: impl FnOnce() -> T) -> T {
        let before = SWITCHED_OFF.replace(Some(self));
        let outcome = work();
        SWITCHED_OFF.set(before);
        outcome
    }

    #[inline]
    pub(super) fn is_on(self) -> bool {
        SWITCHED_OFF.get() != Some(self)
    }
}
