//! The stored transitions.

use crate::error::{Result, Stop, reserve};
use crate::model::tree::Samples;
use crate::problem::{Shape, Transition};
use crate::space::join;

pub const MAX_STORED: usize = 2_000_000;

pub struct Batch {
    pub inputs: Samples,
    rewards: Vec<f64>,
    terminal: Vec<bool>,
    /// The next states, one after another.
    next: Vec<f64>,
    state_width: usize,
}

impl Batch {
    pub fn new(shape: &Shape, room: usize) -> Result<Self> {
        const SETTING: &str = "method.data.transitions";
        let (room, state_width) = (room.min(MAX_STORED), shape.state.len());
        Ok(Self {
            inputs: Samples::new(state_width + shape.action.len(), room)?,
            rewards: reserve(room, SETTING)?,
            terminal: reserve(room, SETTING)?,
            next: reserve(room * state_width, SETTING)?,
            state_width,
        })
    }

    pub fn push(&mut self, transition: &Transition, reward: f64) -> Result<(), Stop> {
        if self.rewards.len() == MAX_STORED {
            let advice = "Lower method.data.keepPerCell or method.data.transitions.";
            return Err(Stop::new(
                "limit",
                format!("The batch reached its limit of {MAX_STORED} stored transitions. {advice}"),
            ));
        }
        self.inputs.push(&join(&transition.state, &transition.action));
        self.rewards.push(reward);
        self.terminal.push(transition.outcome.terminal);
        self.next.extend_from_slice(&transition.outcome.next);
        Ok(())
    }

    pub fn reward(&self, index: usize) -> f64 {
        self.rewards[index]
    }

    /// The state that followed, unless the episode ended there.
    pub fn next(&self, index: usize) -> Option<&[f64]> {
        (!self.terminal[index]).then(|| &self.next[index * self.state_width..][..self.state_width])
    }
}
