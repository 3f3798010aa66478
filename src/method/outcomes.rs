//! What followed each stored state and action, packed tightly.

use crate::error::{Result, reserve};
use crate::problem::Outcome;

#[derive(Clone)]
pub struct Outcomes {
    /// For each: the reward, 1 if the episode ended there, and the next state.
    numbers: Vec<f64>,
    width: usize,
}

impl Outcomes {
    pub fn new(state_count: usize, room: usize, setting: &str) -> Result<Self> {
        let width = 2 + state_count;
        Ok(Self { numbers: reserve(room * width, setting)?, width })
    }

    /// Adds one at the end, or writes over an older one.
    pub fn put(&mut self, index: usize, reward: f64, outcome: &Outcome) {
        let (first, end) = (index * self.width, (index + 1) * self.width);
        self.numbers.resize(self.numbers.len().max(end), 0.0);
        self.numbers[first..first + 2].copy_from_slice(&[reward, outcome.terminal.into()]);
        self.numbers[first + 2..end].copy_from_slice(&outcome.next);
    }

    pub fn reward(&self, index: usize) -> f64 {
        self.numbers[index * self.width]
    }

    /// The state that followed, unless the episode ended there.
    pub fn next(&self, index: usize) -> Option<&[f64]> {
        let numbers = &self.numbers[index * self.width..][..self.width];
        (numbers[1] == 0.0).then(|| &numbers[2..])
    }

    /// y = r + γ·max Q(s′, ·)
    pub fn target(&self, index: usize, gamma: f64, max_q: impl FnOnce(&[f64]) -> f64) -> f64 {
        self.reward(index) + gamma * self.next(index).map_or(0.0, max_q)
    }
}
