//! The graph of a pattern's ancestors under [small blocks](super::small_blocks): its parents, theirs, and so on.
//!
//! A parent is what must lie above the pattern when its corner has certain digits, as a grid of symbol *sets*.
//! Parents shrink until they are at most 2×2 and then recur, so the graph hardly grows with the depth. Unlike tiles, it
//! holds only what can lead to this one pattern.

mod links;
mod nodes;
mod parents;
mod seeds;
mod sets;

use std::ops::RangeInclusive;

use self::links::{Links, Unsorted};
use self::nodes::Nodes;
use self::parents::{Parent, Parents};
use self::seeds::Seeds;
use self::sets::{Set, Sets, low_bits};
use crate::core::model::{AXES, COLUMN, Part, ROW, Shape, WHOLE, volume};
use crate::core::walk::{Found, Graph, MATCH, Node};
use crate::core::{Budget, Error, Fractal, Pattern, cost};

const NONE: u32 = u32::MAX;

pub struct Ancestors<'a, S> {
    fractal: &'a Fractal,
    depths: RangeInclusive<usize>,
    /// The axes that the nodes' rows and columns run along.
    axes: [usize; 2],
    /// Nodes are numbered from the pattern up. Entry `k` is the number of nodes found within `k` levels of the pattern.
    met: Vec<Node>,
    links: Links,
    seeds: Seeds<'a, S>,
}

impl<'a, S: Set> Ancestors<'a, S> {
    /// Finds the ancestors of a flat `pattern`, far enough up for any of `depths`. The graph has as many levels as the
    /// greatest depth needs.
    pub fn new(
        fractal: &'a Fractal,
        depths: RangeInclusive<usize>,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        budget.hold((1 + size_of::<S>()) * volume(pattern.shape()))?;
        // The parent step works on long rows, so tall patterns are turned on their side.
        let rule = fractal.rules().at(0);
        let is_tall = pattern.shape()[ROW] > pattern.shape()[COLUMN];
        let turned = is_tall.then(|| (rule.mapped(|_, block| block.turned(ROW)), pattern.turned(ROW)));
        let (rule, pattern) = turned.as_ref().map_or((rule, pattern), |(rule, pattern)| (rule, pattern));

        let mut parents = Parents::new(rule, budget)?;
        let mut nodes = Nodes::new(rule.symbols().into());
        let mut child = Sets::new(pattern, fractal);
        let mut links = Unsorted::default();
        let mut met = Vec::new();
        nodes.intern(&child, budget, |_, _| Ok(()))?;
        let mut done = 0;
        while (done as usize) < nodes.len() {
            budget.push(&mut met, nodes.len() as Node)?;
            if met.len() > *depths.end() {
                break;
            }
            for node in std::mem::replace(&mut done, nodes.len() as Node)..done {
                nodes.load(node, &mut child, budget)?;
                parents.each(&child, budget, |Parent { pattern, rows, column }, budget| {
                    nodes.intern(pattern, budget, |parent, budget| links.add(parent, node, rows, column, budget))
                })?;
            }
        }
        let links = Links::new(nodes.len(), links, budget)?;
        let seeds = Seeds::new(fractal.start(), nodes, is_tall, |node| links.reaches(node, *depths.start()));
        Ok(Self { fractal, depths, axes: if is_tall { [COLUMN, ROW] } else { [ROW, COLUMN] }, met, links, seeds })
    }
}

impl<S: Set> Graph for Ancestors<'_, S> {
    fn levels(&self) -> usize {
        self.depths.end() + 2
    }

    fn widest(&self, level: usize) -> Shape {
        if level + 1 < self.levels() { self.fractal.widest(level) } else { [1; AXES] }
    }

    #[inline]
    fn children(
        &mut self,
        level: usize,
        parent: Node,
        part: Option<&Part>,
        budget: &mut Budget,
        mut found: impl Found<Node>,
    ) -> Result<(), Error> {
        let Some(below) = self.depths.end().checked_sub(level) else {
            return if parent < self.met[0] { found(MATCH, 1, budget) } else { Ok(()) };
        };
        if level == 0 {
            return self.seeds.each(part.unwrap_or(&WHOLE), budget, |node, budget| found(node, 1, budget));
        }
        // Nodes from `near` on are too far above the pattern to come down to it in the levels that are left.
        let near = self.met.get(below).copied().unwrap_or(NONE);
        let masks = part.map(|part| self.axes.map(|axis| low_bits(part[axis].end) & !low_bits(part[axis].start)));
        for link in self.links.from(parent, self.depths.start().saturating_sub(level)) {
            match masks
                .filter(|_| link.child < near)
                .map_or(Ok(link.ways), |masks| self.links.ways(link, masks, budget))?
            {
                ways @ 1.. if link.child < near => found(link.child, ways.into(), budget)?,
                _ => budget.spend(cost::ITEM)?,
            }
        }
        Ok(())
    }
}
