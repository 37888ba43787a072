//! The graph of a pattern's ancestors: its parents, their parents, and so on.
//!
//! Patterns shrink until they are at most 2×2 and then recur, so the graph hardly grows with the depth.

use std::ops::RangeInclusive;

use super::nodes::{NONE, Node, Nodes};
use super::parents::{Parent, Parents};
use super::seeds::Seeds;
use crate::core::{Budget, Error, Fractal, Pattern, cost};

/// Says that wherever `parent` occurs, `child` occurs one level down at certain offsets.
#[derive(Clone, Copy, Default)]
pub struct Link {
    parent: Node,
    pub child: Node,
    /// The number of offsets.
    pub ways: u32,
    /// The head of a list in `Ancestry::offsets`.
    offsets: u32,
}

/// Every pairing of a row offset in `rows` with a column offset in `columns`, both masks.
#[derive(Clone, Copy)]
pub struct Offsets {
    pub rows: u64,
    pub columns: u64,
    next: u32,
}

/// The heights above the pattern outside which an ancestor cannot contribute to it.
#[derive(Clone, Copy)]
struct Heights {
    least: u32,
    /// `NONE` for an ancestor that recurs.
    most: u32,
}

/// The finished graph, indexed for walking down from the start.
pub struct Ancestry {
    heights: Vec<Heights>,
    /// Sorted by parent, then by the child's greatest height, descending.
    links: Vec<Link>,
    /// Where each parent's links begin, with one more entry for the end.
    links_from: Vec<u32>,
    offsets: Vec<Offsets>,
}

impl Ancestry {
    /// Follows `pattern` up far enough for any of `depths`. The seeds are the ancestors that may lie in the start.
    pub fn new<'a>(
        fractal: &'a Fractal,
        pattern: &Pattern,
        depths: RangeInclusive<usize>,
        budget: &mut Budget,
    ) -> Result<(Self, Seeds<'a>), Error> {
        budget.spend(cost::copy_pattern(pattern.cells.len()))?;
        // The parent step works on long rows, so tall patterns are turned on their side.
        let turned = (pattern.height > pattern.width).then(|| (fractal.rule().transposed(), pattern.transposed()));
        let (rule, pattern) = turned.as_ref().map_or((fractal.rule(), pattern), |(rule, pattern)| (rule, pattern));

        let mut parents = Parents::new(rule, budget)?;
        let mut nodes = Nodes::new(rule.symbols());
        let mut links = Links::default();
        nodes.intern(pattern, 0, budget, |_, _| Ok(()))?;
        let mut child = Pattern::default();
        let mut node = 0;
        while (node as usize) < nodes.len() && (nodes.distance(node) as usize) < *depths.end() {
            let distance = nodes.distance(node) + 1;
            nodes.load(node, &mut child, budget)?;
            parents.each(&child, budget, |Parent { pattern, rows, column }, budget| {
                nodes.intern(pattern, distance, budget, |parent, budget| links.add(parent, node, rows, column, budget))
            })?;
            node += 1;
        }
        if turned.is_some() {
            links.offsets.iter_mut().for_each(|offsets| std::mem::swap(&mut offsets.rows, &mut offsets.columns));
        }
        let ancestry = Self::index(&nodes, links, budget)?;
        let wanted = |node| ancestry.heights[node as usize].most as usize >= *depths.start();
        let seeds = Seeds::new(fractal.start(), nodes, turned.is_some(), wanted);
        Ok((ancestry, seeds))
    }

    /// Finds each node's heights, and sorts the links by parent.
    fn index(nodes: &Nodes, links: Links, budget: &mut Budget) -> Result<Self, Error> {
        let Links { by_child, offsets, .. } = links;
        let count = nodes.len();
        budget.spend(cost::SORT_ITEM * (count + by_child.len()))?;
        budget.hold(count * (size_of::<Heights>() + 4 * size_of::<u32>()))?;
        let mut child_from = vec![0u32; count + 1];
        let mut links_from = vec![0; count + 1];
        for link in &by_child {
            child_from[link.child as usize + 1] += 1;
            links_from[link.parent as usize] += 1;
        }
        let mut children_left = links_from.clone();
        for node in 0..count {
            child_from[node + 1] += child_from[node];
            links_from[node + 1] += links_from[node];
        }
        let links_of = |child: usize| &by_child[child_from[child] as usize..child_from[child + 1] as usize];

        // Peel off nodes whose children are all gone, lowest first. Those that remain recur.
        let mut heights: Vec<_> =
            (0..count).map(|node| Heights { least: nodes.distance(node as Node), most: NONE }).collect();
        let mut order = Vec::with_capacity(count);
        order.extend((0..count).filter(|&node| children_left[node] == 0).map(|node| node as Node));
        for &node in &order {
            heights[node as usize].most = 0;
        }
        let mut peeled = 0;
        while let Some(&child) = order.get(peeled) {
            for link in links_of(child as usize) {
                children_left[link.parent as usize] -= 1;
                if children_left[link.parent as usize] == 0 {
                    heights[link.parent as usize].most = heights[child as usize].most + 1;
                    order.push(link.parent);
                }
            }
            peeled += 1;
        }
        order.extend((0..count).filter(|&node| heights[node].most == NONE).map(|node| node as Node));

        // Each parent's range fills from its end, which leaves `links_from` at its beginning.
        let mut links = budget.filled(Link::default(), by_child.len())?;
        for link in order.iter().flat_map(|&child| links_of(child as usize)) {
            links_from[link.parent as usize] -= 1;
            links[links_from[link.parent as usize] as usize] = *link;
        }
        Ok(Self { heights, links, links_from, offsets })
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.heights.len()
    }

    /// Whether a node is the pattern asked about, or one of its concrete instances.
    pub fn is_pattern(&self, node: Node) -> bool {
        self.heights[node as usize].least == 0
    }

    /// The most levels above the pattern at which a node matters, unless it recurs.
    pub fn greatest_height(&self, node: Node) -> Option<usize> {
        Some(self.heights[node as usize].most).filter(|&most| most != NONE).map(|most| most as usize)
    }

    /// The links from `parent` to children that may matter at `height` levels above the pattern or higher.
    pub fn links(&self, parent: Node, height: usize) -> impl Iterator<Item = &Link> {
        let range = self.links_from[parent as usize] as usize..self.links_from[parent as usize + 1] as usize;
        self.links[range].iter().take_while(move |link| self.heights[link.child as usize].most as usize >= height)
    }

    /// Whether a node is too distant an ancestor to matter at `height` levels above the pattern.
    pub fn is_above(&self, node: Node, height: usize) -> bool {
        self.heights[node as usize].least as usize > height
    }

    /// A link's offsets, as disjoint products of rows and columns.
    pub fn offsets(&self, link: &Link) -> impl Iterator<Item = &Offsets> {
        std::iter::successors(self.offsets.get(link.offsets as usize), |offsets| {
            self.offsets.get(offsets.next as usize)
        })
    }
}

/// The links found so far.
#[derive(Default)]
struct Links {
    by_child: Vec<Link>,
    offsets: Vec<Offsets>,
    /// For each parent, its newest link.
    newest: Vec<u32>,
}

impl Links {
    fn add(&mut self, parent: Node, child: Node, rows: u64, column: usize, budget: &mut Budget) -> Result<(), Error> {
        if let Some(missing) = (parent as usize).checked_sub(self.newest.len()) {
            budget.pad(&mut self.newest, NONE, missing + 1)?;
        }
        let newest = &mut self.newest[parent as usize];
        if self.by_child.get(*newest as usize).is_none_or(|link| link.child != child) {
            *newest = self.by_child.len() as u32;
            budget.push(&mut self.by_child, Link { parent, child, ways: 0, offsets: NONE })?;
        }
        let link = &mut self.by_child[*newest as usize];
        link.ways += rows.count_ones();
        match self.offsets.get_mut(link.offsets as usize) {
            Some(offsets) if offsets.rows == rows => offsets.columns |= 1 << column,
            _ => {
                let next = std::mem::replace(&mut link.offsets, self.offsets.len() as u32);
                budget.push(&mut self.offsets, Offsets { rows, columns: 1 << column, next })?;
            }
        }
        budget.spend(cost::ADD_LINK)
    }
}
