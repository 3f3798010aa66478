//! Which actions have led to a penalty, cell by cell (Carden, §4.2).
//!
//! The published tree halves the state variables and then the action variables, and each node
//! holds the marked share of the leaves below it. Those shares follow from the leaves, so we
//! keep one bit for each leaf. A uniform pick among a cell's clear bits is the published descent.

use crate::error::{Result, reserve};
use crate::random::Random;
use crate::space::{Cells, Point};

#[derive(Clone)]
pub struct PenaltyTree {
    states: Cells,
    actions: Cells,
    leaves: Vec<u64>,
}

impl PenaltyTree {
    pub const MAX_SPLITS: u32 = 26;
    /// The leaves of one state cell then fit in one word.
    pub const MAX_ACTION_SPLITS: u32 = 6;

    pub fn new(states: Cells, actions: Cells) -> Result<Self> {
        let words = (states.count() * actions.count()).div_ceil(64);
        let mut leaves = reserve(words, "method.data.splits")?;
        leaves.resize(words, 0);
        Ok(Self { states, actions, leaves })
    }

    pub fn mark(&mut self, state: &[f64], action: &[f64]) {
        let leaf = self.states.index(state) * self.actions.count() + self.actions.index(action);
        self.leaves[leaf / 64] |= 1 << (leaf % 64);
    }

    /// Whether every action here is marked, which makes the state an artificial penalty.
    pub fn is_penalty(&self, state: &[f64]) -> bool {
        self.clear_leaves(self.states.index(state)) == 0
    }

    /// A uniform pick among the actions that are not marked, if any is left.
    pub fn unmarked_action(&self, state: &[f64], random: &mut Random) -> Option<Point> {
        let mut clear = self.clear_leaves(self.states.index(state));
        if clear == 0 {
            return None;
        }
        for _ in 0..random.index(clear.count_ones() as usize) {
            clear &= clear - 1;
        }
        let shares = random.unit_point(self.actions.dimensions());
        Some(self.actions.point_in(clear.trailing_zeros() as usize, &shares))
    }

    /// The marked share of the leaves above each cell of a plane (Carden, figure 4.10):
    /// the number of columns, and the shares row by row.
    pub fn marked_shares(&self, axes: [usize; 2]) -> (usize, Vec<f32>) {
        let [columns, rows] = axes.map(|axis| self.states.count_along(axis));
        let per_leaf =
            (columns * rows) as f32 / (self.states.count() * self.actions.count()) as f32;
        let mut shares = vec![0.0; columns * rows];
        for cell in 0..self.states.count() {
            let marked = self.actions.count() as u32 - self.clear_leaves(cell).count_ones();
            if marked > 0 {
                let [column, row] = axes.map(|axis| self.states.place(cell, axis));
                shares[row * columns + column] += marked as f32 * per_leaf;
            }
        }
        (columns, shares)
    }

    fn clear_leaves(&self, cell: usize) -> u64 {
        let count = self.actions.count();
        let first = cell * count;
        !self.leaves[first / 64] >> (first % 64) & u64::MAX >> (64 - count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;
    use crate::space::Variable;

    /// The tree of figures 4.4 to 4.6: two state variables split once, one action split twice.
    fn published_example() -> PenaltyTree {
        let unit = Variable::continuous("x", 0.0, 1.0);
        let states = Cells::new(&[unit.clone(), unit.clone()], &[1, 1]);
        PenaltyTree::new(states, Cells::new(&[unit], &[2])).unwrap()
    }

    #[test]
    fn picks_uniformly_among_unmarked_actions() {
        let mut tree = published_example();
        tree.mark(&[0.2, 0.7], &[0.6]);
        let mut random = Random::new(1, Stream::Learning);
        let mut picks = [0i32; 4];
        for _ in 0..30_000 {
            picks[(tree.unmarked_action(&[0.4, 0.9], &mut random).unwrap()[0] * 4.0) as usize] += 1;
        }
        assert_eq!(picks[2], 0);
        assert!([0, 1, 3].iter().all(|&leaf| (picks[leaf] - 10_000).abs() < 400), "{picks:?}");
        assert_eq!(tree.marked_shares([0, 1]), (2, vec![0.0, 0.0, 0.25, 0.0]));
    }

    #[test]
    fn a_cell_becomes_a_penalty_with_its_last_action() {
        let mut tree = published_example();
        for action in [0.1, 0.3, 0.6, 1.0] {
            assert!(!tree.is_penalty(&[0.9, 0.1]));
            tree.mark(&[0.9, 0.1], &[action]);
        }
        assert!(tree.is_penalty(&[0.6, 0.4]));
        assert!(!tree.is_penalty(&[0.4, 0.4]));
        assert!(tree.unmarked_action(&[0.6, 0.4], &mut Random::new(1, Stream::Learning)).is_none());
    }
}
