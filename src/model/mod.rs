//! What methods store Q in.

mod cholesky;
pub mod kernel;
mod lanes;
mod penalty_tree;
pub mod tree;

pub use penalty_tree::PenaltyTree;

use crate::space::Point;
use serde::Deserialize;

/// The best action at a state, and its value.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    pub action: Point,
    pub value: f64,
}

/// A flat cut through the space of states and actions, along which a picture is drawn.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Plane {
    /// The two variables that vary, counted through the state and then the action.
    pub axes: [usize; 2],
    /// A state and an action in a row: where the other variables are held.
    pub at: Point,
    /// Whether each state takes its best action instead.
    pub maximise: bool,
}

/// What a model is made of, as seen in a plane.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// `[x, y]`
    pub points: Vec<[f64; 2]>,
    /// `[x₁, y₁, x₂, y₂]`
    pub lines: Vec<[f64; 4]>,
}

/// An estimate of Q. Asking it draws no random number and changes nothing.
pub trait Estimate {
    fn q(&self, state: &[f64], action: &[f64]) -> f64;

    fn best(&self, state: &[f64]) -> Best;

    /// The count of its dictionary points or tree nodes.
    fn size(&self) -> usize;

    fn marks(&self, plane: &Plane) -> Marks;

    /// A copy that holds still while learning goes on.
    fn snapshot(&self) -> Box<dyn Estimate>;
}

/// The index of the highest value. `break_tie(n)` picks among n equally high ones.
pub fn highest(values: &[f64], break_tie: impl FnOnce(usize) -> usize) -> usize {
    let top = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let ties = || (0..values.len()).filter(|&i| values[i] == top);
    let pick = match ties().count() {
        0 | 1 => 0,
        count => break_tie(count),
    };
    ties().nth(pick).unwrap_or(0)
}

/// The tie-break for questions from outside, which must get the same answer twice.
pub fn middle_one(count: usize) -> usize {
    count / 2
}
