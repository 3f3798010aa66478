//! What followed each stored state and action, packed tightly.

use crate::model::Rows;
use crate::problem::Outcome;

/// Each row has the reward, 1 if the episode ended there, and the next state.
#[derive(Clone)]
pub struct Outcomes(pub Rows);

impl Outcomes {
    pub fn new(state_count: usize) -> Self {
        Self(Rows::new(2 + state_count))
    }

    pub fn state_count(&self) -> usize {
        self.0.get(0).len() - 2
    }

    /// Adds one at the end, or writes over an older one.
    pub fn put(&mut self, index: usize, reward: f64, outcome: &Outcome) {
        let row = self.0.slot(index);
        row[..2].copy_from_slice(&[reward, outcome.terminal.into()]);
        row[2..].copy_from_slice(&outcome.next);
    }

    pub fn reward(&self, index: usize) -> f64 {
        unpack(self.0.get(index)).0
    }

    /// The state that followed, unless the episode ended there.
    pub fn next(&self, index: usize) -> Option<&[f64]> {
        unpack(self.0.get(index)).1
    }

    /// Each reward, and the state that followed.
    pub fn iter(&self) -> impl Iterator<Item = (f64, Option<&[f64]>)> {
        self.0.iter().map(unpack)
    }

    pub fn target(&self, index: usize, gamma: f64, max_q: impl FnOnce(&[f64]) -> f64) -> Target {
        Target::new(self.reward(index), gamma, self.next(index).map_or(0.0, max_q))
    }
}

#[inline(always)]
fn unpack(row: &[f64]) -> (f64, Option<&[f64]>) {
    (row[0], (row[1] == 0.0).then(|| &row[2..]))
}

#[derive(Clone, Copy)]
pub struct Target {
    pub reward: f64,
    pub max_next: f64,
    pub value: f64,
}

impl Target {
    /// y = r + γ·max Q(s′, ·)
    pub fn new(reward: f64, gamma: f64, max_next: f64) -> Self {
        Self { reward, max_next, value: reward + gamma * max_next }
    }
}
