//! The descent to the points that lie farthest out.

use hashbrown::HashMap;

use super::decimal::Rounded;
use super::geometry::{Pen, dot};
use super::outlines::Outlines;
use super::parts::Curve;
use super::plane::{Turn, Vector};
use crate::core::num::Int;
use crate::core::{Budget, Error, Stage, Steps, cost};

/// A part, and its heading.
type Facing = (u32, Turn);

impl Curve {
    /// The least and the greatest x of all points, and then the same for y.
    pub fn extent(&mut self, outlines: &Outlines, budget: &mut Budget) -> Result<[Rounded; 4], Error> {
        let mut sides = <[Rounded; 4]>::default();
        let Some((part, heading)) = self.whole.as_ref().map(|whole| (whole.part, whole.heading)) else {
            return Ok(sides);
        };
        let mut known = HashMap::new();
        // Each side is the greatest x, once the curve is turned by some right angles.
        for (side, (right_angles, sign)) in sides.iter_mut().zip([(2, -1), (0, 1), (1, -1), (3, 1)]) {
            let turned = (part, self.plane.circle.add(heading, Turn::right_angles(right_angles)));
            let reach = self.reach(outlines, turned, &mut known, budget).map_err(Stage::Levels.blame())?;
            *side = self.plane.rounded(&reach.max(Int::ZERO) * &sign.into(), budget)?;
        }
        Ok(sides)
    }

    /// The greatest x at which any step of the `wanted` part ends, from the part's origin. It is stored in `known`, as
    /// are the results for the smaller parts that it needs.
    fn reach(
        &mut self,
        outlines: &Outlines,
        wanted: Facing,
        known: &mut HashMap<Facing, Int>,
        budget: &mut Budget,
    ) -> Result<Int, Error> {
        // A stack in place of recursion. A part comes off it twice: first with `None`, to push the links that could
        // reach farthest, and then with the set of those links, to combine their results.
        let mut waiting = vec![(wanted, None)];
        while let Some((facing @ (part, heading), candidates)) = waiting.pop() {
            let links = self.part(part).links();
            budget.spend((1 + links.len()) * cost::look_up(known.len(), 0))?;
            let circle = self.plane.circle;
            let is_among = |set: u32, index: usize| set >> (index - links.start) & 1 == 1;
            let Some(candidates) = candidates else {
                if !known.contains_key(&facing) {
                    let candidates = self.candidates(outlines, facing, budget)?;
                    budget.reserve(&mut waiting, 1 + links.len())?;
                    waiting.push((facing, Some(candidates)));
                    let chosen = links.clone().filter(|&index| is_among(candidates, index)).map(|at| self.links[at]);
                    waiting.extend(chosen.map(|link| ((link.part, circle.add(heading, link.turn)), None)));
                }
                continue;
            };
            let mut position = Vector::default();
            let mut greatest = None;
            for index in links.clone().take((u32::BITS - candidates.leading_zeros()) as usize) {
                let link = self.links[index];
                let heading = circle.add(heading, link.turn);
                if is_among(candidates, index) {
                    budget.spend(3 * cost::add_int(position.words()))?;
                    greatest = greatest.max(Some(known[&(link.part, heading)].clone() + &position.0[0]));
                }
                if !link.is_branch && candidates >> (index - links.start) > 1 {
                    self.pass(link.part, heading, &mut position, budget)?;
                }
            }
            if links.is_empty() {
                self.pass(part, heading, &mut position, budget)?;
            }
            let Vector([end, _]) = position;
            let greatest = greatest.unwrap_or(end);
            budget.hold(4 * size_of::<(Facing, Int)>() + cost::digits(greatest.words()))?;
            known.insert(facing, greatest);
        }
        Ok(known[&wanted].clone())
    }

    /// A bit for each link of a part, which is set unless floats show that another link reaches farther along x.
    fn candidates(&self, outlines: &Outlines, (part, heading): Facing, budget: &mut Budget) -> Result<u32, Error> {
        let outer = Pen { at: [0.0; 2], facing: self.plane.circle.float(heading) };
        let links = self.part(part).links();
        let mut reaches = Vec::with_capacity(links.len());
        for (link, placement) in self.links[links.clone()].iter().zip(&outlines.by_link[links]) {
            let Pen { at, facing: [cosine, sine] } = outer.then(placement.pen);
            let hull = outlines.hull(link.part);
            budget.spend(cost::JOB + Steps::of(2 * hull.len()))?;
            reaches.push(at[0] + hull.iter().map(|&corner| dot(corner, [cosine, -sine])).fold(f64::MIN, f64::max));
        }
        // Each reach is off by less than the outline's slack, so two of them may differ by twice that.
        let enough = reaches.iter().copied().fold(f64::MIN, f64::max) - 2.0 * outlines.of(part).slack;
        Ok(reaches.iter().rev().fold(0, |set, &reach| set << 1 | u32::from(reach >= enough)))
    }
}
