//! Points, boxes and convex hulls, in floats.

/// Its x and its y.
pub type Point = [f64; 2];

#[inline]
pub fn dot(one: Point, two: Point) -> f64 {
    one[0] * two[0] + one[1] * two[1]
}

#[inline]
pub fn minus(one: Point, two: Point) -> Point {
    [one[0] - two[0], one[1] - two[1]]
}

#[inline]
pub fn times([x, y]: Point, factor: f64) -> Point {
    [x * factor, y * factor]
}

#[inline]
pub fn length(point: Point) -> f64 {
    dot(point, point).sqrt()
}

/// Where a part is, which way it faces and how large it is.
#[derive(Clone, Copy)]
pub struct Pen {
    pub at: Point,
    /// Where the part's unit vector along x points. Its length is the scale.
    pub facing: Point,
}

impl Pen {
    #[inline]
    pub fn turned(self, [x, y]: Point) -> Point {
        let [cosine, sine] = self.facing;
        [x * cosine - y * sine, x * sine + y * cosine]
    }

    /// Where a point of the part lies.
    #[inline]
    pub fn place(self, point: Point) -> Point {
        let [x, y] = self.turned(point);
        [self.at[0] + x, self.at[1] + y]
    }

    /// The pen of a smaller part, which is `inner` within this one.
    #[inline]
    pub fn then(self, inner: Self) -> Self {
        Self { at: self.place(inner.at), facing: self.turned(inner.facing) }
    }

    /// The upright box around `inner`, a box in the part's own coordinates, once that is turned and placed.
    #[inline]
    pub fn place_box(self, inner: Rect) -> Rect {
        let middle = self.place(inner.middle());
        let [width, height] = inner.size();
        let [cosine, sine] = [self.facing[0].abs(), self.facing[1].abs()];
        let half = times([width * cosine + height * sine, width * sine + height * cosine], 0.5);
        Rect { least: minus(middle, half), most: [middle[0] + half[0], middle[1] + half[1]] }
    }
}

/// An upright box, with its edges.
#[derive(Clone, Copy)]
pub struct Rect {
    pub least: Point,
    pub most: Point,
}

impl Rect {
    pub const EMPTY: Self = Self { least: [f64::INFINITY; 2], most: [f64::NEG_INFINITY; 2] };

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.union(Self { least: point, most: point }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            least: [self.least[0].min(other.least[0]), self.least[1].min(other.least[1])],
            most: [self.most[0].max(other.most[0]), self.most[1].max(other.most[1])],
        }
    }

    #[inline]
    pub fn padded(self, margin: f64) -> Self {
        Self { least: minus(self.least, [margin; 2]), most: minus(self.most, [-margin; 2]) }
    }

    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "a branch would often be mispredicted")]
    pub fn meets(&self, other: &Self) -> bool {
        let overlaps = |axis: usize| (self.least[axis] <= other.most[axis]) & (other.least[axis] <= self.most[axis]);
        overlaps(0) & overlaps(1)
    }

    #[inline]
    pub fn size(&self) -> Point {
        minus(self.most, self.least)
    }

    #[inline]
    pub fn middle(&self) -> Point {
        times([self.least[0] + self.most[0], self.least[1] + self.most[1]], 0.5)
    }
}

/// Adds to `hull` the corners of the convex hull of some `points`, by Quickhull. A corner that stands out by less than
/// `tolerance` is left out. Returns the most by which a corner that was left out stands out, and the number of points
/// that were looked at.
pub fn add_hull(points: &mut [Point], tolerance: f64, hull: &mut Vec<Point>) -> (f64, usize) {
    let farthest = |direction: Point| {
        let key = |point: &Point| (dot(*point, direction), dot(*point, [-direction[1], direction[0]]));
        points.iter().copied().reduce(|best, point| if key(&point) > key(&best) { point } else { best })
    };
    let corners = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]].map(farthest);
    let mut search = HullSearch { tolerance, left_out: 0.0, looked_at: 5 * points.len() };
    let before = hull.len();
    for edge in corners.windows(2) {
        if let &[Some(from), Some(to)] = edge
            && length(minus(to, from)) > 0.0
        {
            search.follow_edge(from, to, points, hull);
        }
    }
    if hull.len() == before {
        hull.extend(corners[0]);
    }
    (search.left_out, search.looked_at)
}

struct HullSearch {
    tolerance: f64,
    left_out: f64,
    looked_at: usize,
}

impl HullSearch {
    /// Adds the corners that come anticlockwise after `from`, up to `to`.
    fn follow_edge(&mut self, from: Point, to: Point, points: &mut [Point], hull: &mut Vec<Point>) {
        let edge = minus(to, from);
        let outwards = [edge[1], -edge[0]];
        let (mut outside, mut corner, mut height) = (0, from, 0.0);
        for index in 0..points.len() {
            let own = dot(minus(points[index], from), outwards);
            if own > 0.0 {
                if own > height {
                    (corner, height) = (points[index], own);
                }
                points.swap(index, outside);
                outside += 1;
            }
        }
        self.looked_at += points.len() + 4;
        let distance = height / length(edge);
        if distance > self.tolerance {
            self.follow_edge(from, corner, &mut points[..outside], hull);
            self.follow_edge(corner, to, &mut points[..outside], hull);
        } else {
            self.left_out = self.left_out.max(distance);
            hull.push(to);
        }
    }
}
