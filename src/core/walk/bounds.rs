//! Keeps a place inside a window while its path is chosen digit by digit.
//!
//! A bound is *tight* while the digits so far equal its own, and it still cuts the block that they lead to.
//! Only a tight bound limits the next digit.

use std::ops::Range;

use crate::core::model::{AXES, Part, Path, Shape};
use crate::core::{Budget, Error, Fractal, Window};

/// Which bounds are tight: two bits for each axis, from the lowest.
pub type Tight = u8;
/// The bound that is the first place allowed.
pub const FIRST: Tight = 1;
/// The bound that is the first place past those allowed.
pub const END: Tight = 2;

/// Some digits of one axis, and the bounds that they leave tight.
#[derive(Clone, Copy)]
pub struct Branch {
    from: u32,
    to: u32,
    pub tight: Tight,
}

impl Branch {
    #[inline]
    pub fn digits(self) -> Range<usize> {
        self.from as usize..self.to as usize
    }
}

/// The digits that one axis allows at a level.
#[derive(Clone, Copy)]
pub struct Branches {
    /// The digits `from..to` leave no bound tight. The range may be empty.
    from: u32,
    to: u32,
    /// The bounds left tight by the digit just before `from`, and by the digit `to`. An entry of 0 means that its digit
    /// is not allowed.
    tight: [Tight; 2],
}

impl Branches {
    /// The branches of an axis with no tight bound, where every digit is allowed.
    pub const FREE: Self = Self { from: 0, to: u32::MAX, tight: [0; 2] };

    /// The branches at `level` below a place at which the bounds in `tight` are tight. If both are, `first` must not
    /// come after `end`.
    #[inline]
    pub fn new([first, end]: &[Path; 2], level: usize, tight: Tight) -> Self {
        let bound = |path: &Path, flag: Tight, loose| {
            let digit = if tight & flag == 0 { loose } else { path.digit(level) as u32 };
            (digit, if path.cuts(level) { tight & flag } else { 0 })
        };
        let (first, before) = bound(first, FIRST, 0);
        let (end, after) = bound(end, END, u32::MAX);
        let from = first + u32::from(before != 0);
        let tight = if before != 0 && first == end { [FIRST | END, 0] } else { [before, after] };
        Self { from, to: end.max(from), tight }
    }

    /// The digits that leave no bound tight.
    #[inline]
    pub fn whole(self) -> Branch {
        Branch { from: self.from, to: self.to, tight: 0 }
    }

    /// A branch for each digit that leaves a bound tight.
    #[inline]
    pub fn cut(self) -> impl Iterator<Item = Branch> {
        self.cut_sides().map(move |side| self.beside(side))
    }

    /// The branch from [`Self::whole`], and then those from [`Self::cut`].
    #[inline]
    pub fn all(self) -> impl Iterator<Item = Branch> {
        let first_side = self.cut_sides().start;
        let count = 1 + self.cut_sides().len();
        (0..count).map(move |at| if at == 0 { self.whole() } else { self.beside(first_side + at - 1) })
    }

    #[inline]
    fn cut_sides(self) -> Range<usize> {
        usize::from(self.tight[0] == 0)..2 - usize::from(self.tight[1] == 0)
    }

    /// The digit just before `from..to` if `side` is 0, and otherwise the digit just after.
    #[inline]
    fn beside(self, side: usize) -> Branch {
        let from = if side == 0 { self.from - 1 } else { self.to };
        Branch { from, to: from + 1, tight: self.tight[side % 2] }
    }
}

/// The places at which a pattern lies wholly inside a window. The default allows every place.
#[derive(Default)]
pub struct Bounds {
    /// For each axis, the paths of its two bounds. A bound that excludes nothing has an empty path.
    paths: [[Path; 2]; AXES],
}

impl Bounds {
    /// The window must have room for a pattern of this `size`. The paths treat the lowest `merged` levels as one.
    pub fn new(
        fractal: &Fractal,
        window: &Window,
        size: Shape,
        merged: usize,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut bounds = Self::default();
        for (axis, ([first, end], span)) in bounds.paths.iter_mut().zip(&window.spans).enumerate() {
            *first = fractal.ruler(axis).path(&span.first, merged, budget)?;
            // A graph yields only places at which the pattern fits in the grid, so the grid's edge needs no bound.
            if !span.reaches_edge {
                *end = fractal.ruler(axis).path(&(&span.last + 2u8 - size[axis]), merged, budget)?;
            }
        }
        Ok(bounds)
    }

    /// The bounds that are tight before any digit is chosen: every bound that excludes something.
    pub fn tight(&self) -> Tight {
        self.paths.as_flattened().iter().rfold(0, |tight, path| tight << 1 | Tight::from(!path.0.is_empty()))
    }

    /// Splits the digits at `level` that lie in `part` by the bounds that they leave tight.
    #[inline]
    pub fn each_branch(
        &self,
        level: usize,
        tight: Tight,
        part: &Part,
        mut visit: impl FnMut(&Part, Tight) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let [layers, rows, columns] =
            [0, 1, 2].map(|axis| Branches::new(&self.paths[axis], level, tight >> (2 * axis) & 3));
        let narrow = |branch: Branch, axis: usize| {
            let digits = branch.digits().start.max(part[axis].start)..branch.digits().end.min(part[axis].end);
            (!digits.is_empty()).then_some((digits, branch.tight << (2 * axis)))
        };
        for layer in layers.all().filter_map(|branch| narrow(branch, 0)) {
            for row in rows.all().filter_map(|branch| narrow(branch, 1)) {
                for column in columns.all().filter_map(|branch| narrow(branch, 2)) {
                    visit(&[layer.0.clone(), row.0.clone(), column.0], layer.1 | row.1 | column.1)?;
                }
            }
        }
        Ok(())
    }
}
