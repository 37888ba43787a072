//! The connected pieces of the graph of components, and what each grows into.

use hashbrown::HashMap;

use super::joins::{Direction, Joins};
use crate::core::interner::Interner;
use crate::core::{Budget, Error, Steps, cost};

/// A piece's number.
pub type Piece = u32;

/// Two nodes touch where the second's symbol lies in this forward direction from the first's.
type Edge = (Direction, [u32; 2]);

/// A piece, and how often it occurs.
pub type Several = (Piece, u64);

pub struct Pieces {
    /// A piece is stored as its number of nodes and a list: each node's symbol, then each edge's direction and ends.
    interner: Interner<u32, u32>,
    /// What a piece grows into, by the piece and the phase of the rule.
    grown: HashMap<(Piece, usize), Vec<Several>>,
    /// The most nodes in any piece.
    pub largest: usize,
}

impl Pieces {
    pub fn new() -> Self {
        Self { interner: Interner::new(), grown: HashMap::new(), largest: 0 }
    }

    /// The pieces that the copies of a `piece` form in the blocks of the rule that has `joins[phase]`.
    pub fn grow(
        &mut self,
        piece: Piece,
        joins: &[Joins],
        phase: usize,
        budget: &mut Budget,
    ) -> Result<&[Several], Error> {
        budget.spend(cost::look_up(self.grown.len(), 0))?;
        if !self.grown.contains_key(&(piece, phase)) {
            let held = budget.bytes_left();
            let (symbols, edges) = self.copy_and_merge(piece, &joins[phase], budget)?;
            let scratch = held - budget.bytes_left();
            let grown = self.split(&symbols, edges, budget)?;
            budget.give_back(scratch);
            budget.hold(4 * size_of::<((Piece, usize), Vec<Several>)>())?;
            self.grown.insert((piece, phase), grown);
        }
        Ok(&self.grown[&(piece, phase)])
    }

    /// Copies each node to every place of its symbol, and merges the copies that touch in one block. Gives each new
    /// node's symbol, and the edges between blocks.
    fn copy_and_merge(&self, piece: Piece, joins: &Joins, budget: &mut Budget) -> Result<(Vec<u8>, Vec<Edge>), Error> {
        let (nodes, cells) = self.interner.get(piece);
        let (symbols, old_edges) = cells.split_at(nodes as usize);
        let places = |&symbol: &u32| joins.places.get(symbol as usize).map_or(&[][..], Vec::as_slice);
        let mut first_copies = budget.filled(0, symbols.len())?;
        let mut copies = 0;
        for (first, symbol) in first_copies.iter_mut().zip(symbols) {
            *first = copies as u32;
            copies += places(symbol).len();
        }
        let mut classes = Classes::new(copies, budget)?;
        let mut edges = Vec::new();
        for &[direction, one, two] in old_edges.as_chunks().0 {
            budget.spend(cost::JOB)?;
            let pair = (Direction(direction as u8), [symbols[one as usize] as u8, symbols[two as usize] as u8]);
            let Some(touching) = joins.touching.get(&pair) else { continue };
            let copies =
                |[first, second]: [u32; 2]| [first_copies[one as usize] + first, first_copies[two as usize] + second];
            budget.spend(3 * cost::ITEM * (touching.in_one_block.len() + touching.across.len()))?;
            touching.in_one_block.iter().for_each(|&cells| classes.join(copies(cells)));
            budget.reserve(&mut edges, touching.across.len())?;
            edges.extend(touching.across.iter().map(|&(direction, cells)| match copies(cells) {
                ends if direction.is_forward() => (direction, ends),
                [first, second] => (direction.opposite(), [second, first]),
            }));
        }
        let (node_of, nodes) = classes.numbered();
        let mut new_symbols = budget.filled(0, nodes)?;
        for (&node, &parent) in node_of.iter().zip(symbols.iter().flat_map(places)) {
            new_symbols[node as usize] = parent;
        }
        for (_, ends) in &mut edges {
            *ends = [node_of[ends[0] as usize], node_of[ends[1] as usize]];
        }
        Ok((new_symbols, edges))
    }

    /// The connected pieces of a graph whose nodes have these `symbols`.
    pub fn split(&mut self, symbols: &[u8], mut edges: Vec<Edge>, budget: &mut Budget) -> Result<Vec<Several>, Error> {
        let held = budget.bytes_left();
        let items = symbols.len() + edges.len();
        budget.spend(Steps::of(3 * items * (items | 1).ilog2() as usize))?;
        let mut classes = Classes::new(symbols.len(), budget)?;
        for &(_, ends) in &edges {
            classes.join(ends);
        }
        let (piece_of, pieces) = classes.numbered();
        budget.hold(size_of::<u32>() * (4 * symbols.len() + 3 * edges.len() + 2 * pieces))?;
        let scratch = held - budget.bytes_left();

        // Sort the nodes and the edges by piece. Their order within a piece does not depend on the other pieces.
        let mut nodes: Vec<u32> = (0..symbols.len() as u32).collect();
        nodes.sort_by_key(|&node| piece_of[node as usize]);
        edges.sort_unstable_by_key(|&(direction, ends)| (piece_of[ends[0] as usize], ends, direction));
        edges.dedup();
        let mut place_in_piece = vec![0; symbols.len()];
        let mut edges = edges.into_iter().peekable();
        let mut cells = Vec::new();
        let mut numbers = Vec::with_capacity(pieces);
        for (piece, nodes) in (0..).zip(nodes.chunk_by(|&one, &two| piece_of[one as usize] == piece_of[two as usize])) {
            cells.clear();
            for (place, &node) in (0..).zip(nodes) {
                place_in_piece[node as usize] = place;
                cells.push(u32::from(symbols[node as usize]));
            }
            while let Some((direction, [one, two])) = edges.next_if(|&(_, ends)| piece_of[ends[0] as usize] == piece) {
                cells.extend([direction.0.into(), place_in_piece[one as usize], place_in_piece[two as usize]]);
            }
            self.largest = self.largest.max(nodes.len());
            numbers.push(self.interner.number(nodes.len() as u32, &cells, budget)?);
        }
        numbers.sort_unstable();
        let several: Vec<_> = numbers.chunk_by(u32::eq).map(|equal| (equal[0], equal.len() as u64)).collect();
        budget.give_back(scratch);
        budget.hold(size_of::<Several>() * several.capacity()).map(|()| several)
    }
}

/// A union-find. Each member points to an earlier one of its class, or to itself.
struct Classes(Vec<u32>);

impl Classes {
    fn new(members: usize, budget: &mut Budget) -> Result<Self, Error> {
        budget.hold(size_of::<u32>().saturating_mul(members))?;
        budget.spend(2 * cost::ITEM * members)?;
        Ok(Self((0..u32::try_from(members).map_err(|_| crate::core::Cause::Bytes)?).collect()))
    }

    #[inline]
    fn first(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let further = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = further;
            member = further;
        }
        member
    }

    #[inline]
    fn join(&mut self, [one, two]: [u32; 2]) {
        let (one, two) = (self.first(one), self.first(two));
        self.0[one.max(two) as usize] = one.min(two);
    }

    /// Each member's class, numbered in order from 0, and the number of classes.
    fn numbered(mut self) -> (Vec<u32>, usize) {
        let mut classes = 0;
        for member in 0..self.0.len() {
            let earlier = self.0[member] as usize;
            self.0[member] = if earlier == member { classes } else { self.0[earlier] };
            classes += u32::from(earlier == member);
        }
        (self.0, classes as usize)
    }
}
