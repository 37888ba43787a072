//! A picture of a curve, at any depth and of any box in it.
//!
//! Positions are exact until a part is small enough for floats. From there on, lengths are in pixels, and y still grows
//! upwards. The curve is traced from its end, so that the first ink on a pixel is the one that stays.

#![expect(clippy::cast_precision_loss, clippy::cast_sign_loss, reason = "a picture needs few digits")]

// page    where the curve lies in the picture
// plan    how each part is drawn: as one stroke, by its links, or from a stamp
// trace   the descent to the strokes and stamps in an area
// bitmap  ink on a grid that is finer than the pixels
// ink     draws the strokes and stamps, and finds each pixel's shade and colour
mod bitmap;
mod ink;
mod page;
mod plan;
mod trace;

pub use self::ink::{Ink, SHADES};
use self::page::Page;
use self::plan::Plan;
use self::trace::{Mark, Pieces, Trace};
use super::decimal::Decimal;
use super::geometry::{Point, Rect};
use super::outlines::Outlines;
use super::parts::{Curve, Part};
use super::piece::Piece;
use super::walk::Walk;
use crate::core::num::Int;
use crate::core::{Budget, Error, Stage, cost};

/// A curve that has more strokes than this for each pixel, and whose steps are too short to see, fills an area.
const STROKES_OF_A_FILL: f64 = 0.25;

/// What a picture is to show.
#[derive(PartialEq)]
pub struct Scene {
    /// How many of the turtle's steps come before the *stretch*, which is the run of steps that is drawn.
    pub skip: Int,
    /// The most steps that are drawn.
    pub take: Int,
    /// The number of a point to draw a ring around, and the ring's colour.
    pub mark: Option<(Int, u8)>,
    /// The least and the greatest corner of the box to show. Otherwise the picture is fitted to what is drawn.
    pub viewport: Option<[[Decimal; 2]; 2]>,
    /// The longer side, in pixels.
    pub side: usize,
    /// The line's width in pixels, unless it is to suit the steps.
    pub thickness: Option<f64>,
    /// Which colour each stroke has.
    pub colouring: Colouring,
}

/// Here a colour is a place in the caller's palette.
#[derive(PartialEq)]
pub enum Colouring {
    /// For each place in the alphabet, a colour under 128. A name that has none is not drawn.
    ByName(Vec<Option<u8>>),
    /// So many colours, from the first step to the last.
    Gradient(u8),
}

/// A straight line with round ends, in pixels from the bottom left corner.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// Where it begins.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// Its place in the palette.
    pub colour: u8,
}

/// Why a picture cannot be fitted to a stretch.
#[derive(Debug, PartialEq, Eq)]
pub enum Undrawable {
    /// None of its steps draws.
    Blank,
    /// What it draws is so small, compared with how far the turtle moves, that it is lost in rounding.
    Speck,
}

/// A scene that is laid out, and ready to draw.
pub struct Picture<'a> {
    curve: &'a mut Curve,
    colouring: &'a Colouring,
    /// The outlines around the steps that draw.
    outlines: Outlines,
    /// The stretch, as the largest pieces that it can be cut into. Their positions count from the page's origin, and
    /// their numbers from 0.
    pieces: Vec<Piece>,
    /// The steps in the stretch.
    steps: Int,
    page: Page,
    ring: Vec<Stroke>,
}

impl Colouring {
    /// The colour of a part's name, or `None` if it has no name or is not drawn. Under a gradient every name gives 0.
    fn of(&self, part: &Part) -> Option<u8> {
        match self {
            Self::ByName(colours) => colours[usize::from(part.name?)],
            Self::Gradient(_) => part.name.map(|_| 0),
        }
    }
}

impl<'a> Picture<'a> {
    /// Lays out a scene. The point to mark must be a point of the curve.
    pub fn new(curve: &'a mut Curve, scene: &'a Scene, budget: &mut Budget) -> Result<Result<Self, Undrawable>, Error> {
        Self::lay_out(curve, scene, budget).map_err(Stage::Levels.blame())
    }

    fn lay_out(curve: &'a mut Curve, scene: &'a Scene, budget: &mut Budget) -> Result<Result<Self, Undrawable>, Error> {
        let colouring = &scene.colouring;
        let of_step = |step: &Part| if colouring.of(step).is_some() { &[[0.0; 2], [1.0, 0.0]][..] } else { &[] };
        let outlines = Outlines::new(curve, of_step, budget)?;
        let mut pieces = Vec::new();
        let mut steps = Int::ZERO;
        let mut walk = Walk::new(curve, scene.skip.clone(), scene.take.clone());
        while let Some(mut piece) = walk.next(curve, false, budget)? {
            budget.hold(2 * cost::digits(piece.words()))?;
            piece.number -= &scene.skip;
            steps += &curve.part(piece.part).steps;
            if !outlines.hull(piece.part).is_empty() {
                budget.push(&mut pieces, piece)?;
            }
        }
        let mut mark = scene.mark.as_ref().map(|(number, _)| curve.position(number, budget)).transpose()?;

        let origin = match (&scene.viewport, pieces.first()) {
            (Some([least, _]), _) => page::corner(least, &curve.plane),
            (None, Some(first)) => first.position.clone(),
            (None, None) => return Ok(Err(Undrawable::Blank)),
        };
        for position in pieces.iter_mut().map(|piece| &mut piece.position).chain(&mut mark) {
            budget.hold(cost::digits(origin.words()))?;
            position.subtract(&origin);
        }
        let page = match &scene.viewport {
            Some(viewport) => Some(Page::of_viewport(viewport, &curve.plane, scene)),
            None => Page::fitted(curve, &outlines, &pieces, mark.as_ref(), scene, budget)?,
        };
        let Some(page) = page else { return Ok(Err(Undrawable::Speck)) };
        let ring = mark.zip(scene.mark.as_ref()).map(|(position, &(_, colour))| page.ring(&position, colour));
        Ok(Ok(Self { curve, colouring, outlines, pieces, steps, page, ring: ring.unwrap_or_default() }))
    }

    /// The width and the height.
    pub fn size(&self) -> [usize; 2] {
        self.page.size
    }

    /// The length of a step, in pixels.
    pub fn step(&self) -> f64 {
        self.page.step
    }

    /// The width of a line, in pixels.
    pub fn thickness(&self) -> f64 {
        self.page.thickness
    }

    /// Gives `draw` the strokes that may be in the picture, from the last to the first. Parts of about a pixel are one
    /// stroke. Gives `false` and no strokes if they are so many and so short that they fill an area.
    pub fn strokes(
        &mut self,
        budget: &mut Budget,
        mut draw: impl FnMut(Stroke, &mut Budget) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let plan = Plan::of_strokes(self, budget)?;
        let pixels = (self.page.size[0] * self.page.size[1]) as f64;
        if self.page.step < self.page.thickness && plan.strokes_in(self, pixels) > STROKES_OF_A_FILL * pixels {
            return Ok(false);
        }
        self.ring.iter().try_for_each(|&stroke| draw(stroke, budget))?;
        let area = self.page.area().padded(self.page.thickness);
        for layer in plan.layers(self) {
            let mut pieces = Pieces::new(self, area);
            let mut trace = Trace::new(area, layer);
            while let Some(placed) = pieces.next(self, budget)? {
                trace.add(placed);
                while let Some(mark) = trace.next(self, &plan, budget)? {
                    if let Mark::Stroke(stroke) = mark
                        && let Some(stroke) = stroke.within(area)
                    {
                        draw(stroke, budget)?;
                    }
                }
            }
        }
        Ok(true)
    }
}

impl Stroke {
    /// The stroke clipped to an area, unless it misses the area.
    fn within(self, area: Rect) -> Option<Self> {
        let way = [0, 1].map(|axis| self.to[axis] - self.from[axis]);
        let (mut enters, mut leaves) = (0.0f64, 1.0f64);
        for axis in (0..2).filter(|&axis| way[axis] != 0.0) {
            let [one, two] = [area.least, area.most].map(|corner| (corner[axis] - self.from[axis]) / way[axis]);
            (enters, leaves) = (enters.max(one.min(two)), leaves.min(one.max(two)));
        }
        let [from, to] = [enters, leaves].map(|share| [0, 1].map(|axis| self.from[axis] + share * way[axis]));
        (enters <= leaves && Rect::around([from, to]).meets(&area)).then_some(Self { from, to, ..self })
    }
}
