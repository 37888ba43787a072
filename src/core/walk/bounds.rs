//! Keeps a place inside a window while its path is chosen digit by digit.
//!
//! A bound is *tight* while the digits so far equal its own, and it still cuts the block that they lead to.
//! Only a tight bound limits the next digit.

use std::ops::{Deref, Range};

use crate::core::model::{AXES, Part, Path, Shape};
use crate::core::{Budget, Error, Fractal, Window};

/// Which bounds are tight: two bits for each axis, from the lowest.
pub type Tight = u8;
/// The bound that is the first place allowed.
pub const FIRST: Tight = 1;
/// The bound that is the first place past them.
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

/// The digits that one axis allows at a level. First come those that leave no bound tight, which may be none.
#[derive(Clone, Copy)]
pub struct Branches {
    all: [Branch; 3],
    len: u8,
}

impl Branches {
    /// Those of an axis with no tight bound.
    pub const FREE: Self = Self { all: [Branch { from: 0, to: u32::MAX, tight: 0 }; 3], len: 1 };

    #[inline]
    pub fn new([first, end]: &[Path; 2], level: usize, tight: Tight) -> Self {
        let bound = |path: &Path, flag: Tight, loose| {
            if tight & flag == 0 { (loose, false) } else { (path.digit(level) as u32, path.cuts(level)) }
        };
        let ((first, first_cuts), (end, end_cuts)) = (bound(first, FIRST, 0), bound(end, END, u32::MAX));
        let (from, is_joint) = (first + u32::from(first_cuts), first_cuts && first == end);
        let mut branches = Self { all: [Branch { from, to: end.max(from), tight: 0 }; 3], len: 1 };
        let mut add = |digit: u32, tight, is_cut: bool| {
            branches.all[usize::from(branches.len)] = Branch { from: digit, to: digit.wrapping_add(1), tight };
            branches.len += u8::from(is_cut);
        };
        add(first, if is_joint { FIRST | END } else { FIRST }, first_cuts);
        add(end, END, end_cuts && !is_joint);
        branches
    }
}

impl Deref for Branches {
    type Target = [Branch];

    #[inline]
    fn deref(&self) -> &[Branch] {
        &self.all[..self.len.into()]
    }
}

/// The places at which a pattern lies wholly inside a window. By default, all.
#[derive(Default)]
pub struct Bounds {
    /// For each axis, its two bounds. One that excludes nothing is empty.
    paths: [[Path; 2]; AXES],
}

impl Bounds {
    /// The window has room for a pattern of this `size`. The paths take the lowest `merged` levels as one.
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
            // A graph knows only places at which the pattern fits in the grid.
            if !span.reaches_edge {
                *end = fractal.ruler(axis).path(&(&span.last + 2u8 - size[axis]), merged, budget)?;
            }
        }
        Ok(bounds)
    }

    /// All the bounds there are.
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
        let narrow = |branch: &Branch, axis: usize| {
            let digits = branch.digits().start.max(part[axis].start)..branch.digits().end.min(part[axis].end);
            (!digits.is_empty()).then_some((digits, branch.tight << (2 * axis)))
        };
        for layer in layers.iter().filter_map(|branch| narrow(branch, 0)) {
            for row in rows.iter().filter_map(|branch| narrow(branch, 1)) {
                for column in columns.iter().filter_map(|branch| narrow(branch, 2)) {
                    visit(&[layer.0.clone(), row.0.clone(), column.0], layer.1 | row.1 | column.1)?;
                }
            }
        }
        Ok(())
    }
}
