//! Regression trees over states and actions (Carden, §3.3).

mod ensemble;
mod grower;
mod leaf;
mod members;
mod outline;
mod rules;
mod samples;
mod split;
#[cfg(test)]
mod tests;

pub use ensemble::Ensemble;
pub use grower::{Grower, Growth};
pub use rules::{LeafRule, Rules, SplitRule};
pub use samples::Samples;

use crate::model::Best;
use crate::problem::Shape;
use crate::space::join;
use leaf::Leaves;

#[derive(Clone, Copy, Debug)]
enum Node {
    /// Points below `cut` go to node `left`, and the others to the node after it.
    Split {
        variable: u8,
        cut: f64,
        left: u32,
    },
    Leaf(u32),
}

#[derive(Clone)]
pub struct Tree {
    nodes: Vec<Node>,
    leaves: Leaves,
}

impl Tree {
    /// Q₀ = 0 everywhere.
    pub fn zero(shape: &Shape) -> Self {
        let leaves = Leaves::zero(shape);
        Self { nodes: vec![Node::Leaf(0)], leaves }
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn q(&self, state: &[f64], action: &[f64]) -> f64 {
        let x = join(state, action);
        let mut node = 0;
        loop {
            match self.nodes[node] {
                Node::Split { variable, cut, left } => {
                    node = child(left, x[usize::from(variable)], cut)
                }
                Node::Leaf(leaf) => return self.leaves.q(leaf, state, action),
            }
        }
    }

    /// The exact maximum of Q over actions.
    pub fn value(&self, state: &[f64]) -> f64 {
        self.best_leaf(0, state).1
    }

    pub fn best(&self, state: &[f64]) -> Best {
        self.leaves.best(self.best_leaf(0, state).0, state)
    }

    /// Follows one branch at a state split, and both at an action split.
    fn best_leaf(&self, mut node: usize, state: &[f64]) -> (u32, f64) {
        loop {
            match self.nodes[node] {
                Node::Leaf(leaf) => return (leaf, self.leaves.value(leaf, state)),
                Node::Split { variable, cut, left } => match state.get(usize::from(variable)) {
                    Some(&coordinate) => node = child(left, coordinate, cut),
                    None => {
                        let below = self.best_leaf(left as usize, state);
                        let above = self.best_leaf(left as usize + 1, state);
                        return if above.1 > below.1 { above } else { below };
                    }
                },
            }
        }
    }
}

fn child(left: u32, coordinate: f64, cut: f64) -> usize {
    left as usize + usize::from(coordinate >= cut)
}
