//! The links between a pattern's ancestors, indexed for walking down from the start.

use super::NONE;
use crate::core::walk::Node;
use crate::core::{Budget, Error, Steps, cost};

/// Says that wherever `parent` occurs, `child` occurs one level down at certain digits.
#[derive(Clone, Copy, Default)]
pub struct Link {
    parent: Node,
    pub child: Node,
    /// The number of digits at which `child` occurs.
    pub ways: u32,
    /// The head of a list in `Links::digits`.
    digits: u32,
}

/// Every pairing of a row digit with a column digit, from a mask of each.
#[derive(Clone, Copy)]
struct Digits {
    masks: [u64; 2],
    next: u32,
}

/// The links found so far. All the links to one child are added before those to the next.
#[derive(Default)]
pub struct Unsorted {
    links: Vec<Link>,
    digits: Vec<Digits>,
    /// For each parent, its newest link.
    newest: Vec<u32>,
}

impl Unsorted {
    pub fn add(
        &mut self,
        parent: Node,
        child: Node,
        rows: u64,
        column: usize,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        budget.pad(&mut self.newest, NONE, parent as usize + 1)?;
        let newest = &mut self.newest[parent as usize];
        if self.links.get(*newest as usize).is_none_or(|link| link.child != child) {
            *newest = self.links.len() as u32;
            budget.push(&mut self.links, Link { parent, child, ways: 0, digits: NONE })?;
        }
        let link = &mut self.links[*newest as usize];
        link.ways += rows.count_ones();
        match self.digits.get_mut(link.digits as usize) {
            Some(Digits { masks, .. }) if masks[0] == rows => masks[1] |= 1 << column,
            _ => {
                let next = std::mem::replace(&mut link.digits, self.digits.len() as u32);
                budget.push(&mut self.digits, Digits { masks: [rows, 1 << column], next })?;
            }
        }
        budget.spend(3 * cost::ITEM)
    }
}

pub struct Links {
    /// By node: the most levels above the pattern at which the node can lead to a match. It is `NONE`, for no limit, if
    /// the node leads to a cycle.
    highest: Vec<u32>,
    /// Sorted by parent, and then by the child's `highest`, descending.
    sorted: Vec<Link>,
    /// Where each parent's links begin, with one more entry for the end.
    firsts: Vec<u32>,
    digits: Vec<Digits>,
}

impl Links {
    /// Sorts the links between `count` nodes.
    pub fn new(count: usize, unsorted: Unsorted, budget: &mut Budget) -> Result<Self, Error> {
        let Unsorted { links: by_child, digits, .. } = unsorted;
        budget.spend(cost::JOB * (count + by_child.len()))?;
        budget.hold(count * 2 * size_of::<u32>())?;
        let mut firsts = Vec::new();
        let mut scratch = Vec::new();
        budget.pad(&mut firsts, 0, count + 1)?;
        budget.pad(&mut scratch, 0, 2 * (count + 1))?;
        let (child_from, children_left) = scratch.split_at_mut(count + 1);
        for link in &by_child {
            child_from[link.child as usize + 1] += 1;
            firsts[link.parent as usize] += 1;
        }
        children_left.copy_from_slice(&firsts);
        for node in 0..count {
            child_from[node + 1] += child_from[node];
            firsts[node + 1] += firsts[node];
        }
        let links_of = |child: usize| &by_child[child_from[child] as usize..child_from[child + 1] as usize];

        // Peel off nodes whose children are all gone, lowest first. The nodes that remain lead to a cycle.
        let mut highest = vec![NONE; count];
        let mut order = Vec::with_capacity(count);
        order.extend((0..count).filter(|&node| children_left[node] == 0).map(|node| node as Node));
        for &node in &order {
            highest[node as usize] = 0;
        }
        let mut peeled = 0;
        while let Some(&child) = order.get(peeled) {
            for link in links_of(child as usize) {
                children_left[link.parent as usize] -= 1;
                if children_left[link.parent as usize] == 0 {
                    highest[link.parent as usize] = highest[child as usize] + 1;
                    order.push(link.parent);
                }
            }
            peeled += 1;
        }
        order.extend((0..count).filter(|&node| highest[node] == NONE).map(|node| node as Node));

        // Each parent's range fills from its end, which leaves `firsts` at its beginning.
        let mut sorted = budget.filled(Link::default(), by_child.len())?;
        for link in order.iter().flat_map(|&child| links_of(child as usize)) {
            firsts[link.parent as usize] -= 1;
            sorted[firsts[link.parent as usize] as usize] = *link;
        }
        Ok(Self { highest, sorted, firsts, digits })
    }

    /// Whether a node can lead to a match from `below` or more levels above the pattern.
    #[inline]
    pub fn reaches(&self, node: Node, below: usize) -> bool {
        self.highest[node as usize] as usize >= below
    }

    /// The links from `parent` to the children that pass [`Self::reaches`] for `below`.
    #[inline]
    pub fn from(&self, parent: Node, below: usize) -> impl Iterator<Item = &Link> {
        let range = self.firsts[parent as usize] as usize..self.firsts[parent as usize + 1] as usize;
        self.sorted[range].iter().take_while(move |link| self.reaches(link.child, below))
    }

    /// How many of a link's digits have their row in the mask `rows`, and their column in the mask `columns`.
    #[inline]
    pub fn ways(&self, link: &Link, [rows, columns]: [u64; 2], budget: &mut Budget) -> Result<u32, Error> {
        let mut ways = 0;
        let mut steps = Steps::ZERO;
        let mut next = link.digits;
        while let Some(digits) = self.digits.get(next as usize) {
            ways += (digits.masks[0] & rows).count_ones() * (digits.masks[1] & columns).count_ones();
            steps += 2 * cost::ITEM;
            next = digits.next;
        }
        budget.spend(steps).map(|()| ways)
    }
}
