//! The geometry of a drawing, in floats: where a pen stands, and how far what it draws reaches.

use crate::core::{Budget, Error};

/// The directions in which an outline keeps the farthest point. It is then too small by at most half a percent.
pub const DIRECTIONS: usize = 32;

pub type Point = [f64; 2];

/// A position, and the cosine and sine of a direction.
#[derive(Clone, Copy)]
pub struct Pen {
    pub at: Point,
    pub facing: Point,
}

impl Pen {
    pub const HOME: Self = Self { at: [0.0; 2], facing: [1.0, 0.0] };

    fn turned(self, [x, y]: Point) -> Point {
        let [cosine, sine] = self.facing;
        [x * cosine - y * sine, x * sine + y * cosine]
    }

    /// Where a point that is given from the pen's own place and direction lies.
    pub fn place(self, point: Point) -> Point {
        let [x, y] = self.turned(point);
        [self.at[0] + x, self.at[1] + y]
    }

    pub fn after(self, effect: Self) -> Self {
        Self { at: self.place(effect.at), facing: self.turned(effect.facing) }
    }
}

/// In each direction, the farthest point that is drawn. The box of a part of a curve is not the box of its ends.
#[derive(Clone, Copy)]
pub struct Outline {
    pub points: [Point; DIRECTIONS],
    pub reach: [f64; DIRECTIONS],
}

impl Outline {
    pub const EMPTY: Self = Self { points: [[0.0; 2]; DIRECTIONS], reach: [f64::NEG_INFINITY; DIRECTIONS] };

    pub fn add(&mut self, points: impl IntoIterator<Item = Point>, directions: &[Point; DIRECTIONS]) {
        for point in points {
            for (index, [cosine, sine]) in directions.iter().enumerate() {
                let reach = point[0] * cosine + point[1] * sine;
                if reach > self.reach[index] {
                    self.reach[index] = reach;
                    self.points[index] = point;
                }
            }
        }
    }

    /// Adds the outline of a symbol that is drawn from `pen`.
    pub fn add_placed(
        &mut self,
        other: &Self,
        pen: Pen,
        directions: &[Point; DIRECTIONS],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        // Neighbouring directions often share their farthest point, and far down all of them do.
        let mut steps = 2 * DIRECTIONS;
        let distinct = other.points.chunk_by(|one, two| one.map(f64::to_bits) == two.map(f64::to_bits));
        self.add(distinct.inspect(|_| steps += 2 * DIRECTIONS).map(|equal| pen.place(equal[0])), directions);
        budget.spend(steps)
    }

    /// Its greatest width.
    pub fn span(&self) -> f64 {
        (0..DIRECTIONS / 2).map(|index| self.reach[index] + self.reach[index + DIRECTIONS / 2]).fold(0.0, f64::max)
    }
}
