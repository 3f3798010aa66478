//! The learners. Each knows a problem only by its shape and by trying it.

mod apl;
mod explorer;
mod fitted_q;
mod kq;

use crate::error::{Result, Stop};
use crate::model::{Estimate, PenaltyTree};
use crate::problem::{Problem, Shape, Transition};
use crate::random::Random;
use crate::settings::{Form, Range};
use serde::Serialize;

pub const MAX_STEPS: u64 = 50_000_000;

/// What one small piece of work came to.
#[allow(clippy::large_enum_variant, reason = "a box would allocate at every transition")]
pub enum Piece {
    /// A step that made one transition.
    Transition(Transition),
    /// A step that fitted one model.
    Iteration,
    /// Part of a step. Questions are still answered from the last finished one.
    Unfinished,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    /// Each step is a transition and an update.
    Learning,
    /// Each step is a transition along an episode; Q does not change.
    Exploring,
    /// Each step is a transition from a state of its own; Q does not change.
    Sampling,
    /// Each step is an iteration.
    Fitting,
}

impl Activity {
    pub fn changes_q(self) -> bool {
        matches!(self, Self::Learning | Self::Fitting)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Phase {
    pub activity: Activity,
    pub steps: usize,
}

pub trait Learner {
    /// The run's plan, which is fixed from the start.
    fn phases(&self) -> Vec<Phase>;

    /// Does the next piece of work. After a `Stop`, the estimate is as it was before.
    fn work(&mut self, problem: &dyn Problem) -> Result<Piece, Stop>;

    fn estimate(&self) -> &dyn Estimate;

    fn gamma(&self) -> f64;

    /// The reward as this learner counts it.
    fn reward(&self, transition: &Transition) -> f64 {
        transition.outcome.reward
    }

    /// How much of an unfinished step is done, from 0 to 1.
    fn step_progress(&self) -> f64 {
        0.0
    }

    fn penalty_tree(&self) -> Option<&PenaltyTree> {
        None
    }
}

type Reader = fn(&mut Form, &Shape, Random) -> Result<Box<dyn Learner>>;

pub fn read(form: &mut Form, shape: &Shape, random: Random) -> Result<Box<dyn Learner>> {
    let read = form
        .setting("kind", "Method", "The way to learn.")
        .choice::<Reader>(&[("kq", kq::read), ("fitted-q", fitted_q::read)])?;
    read(form, shape, random)
}

fn read_gamma(form: &mut Form) -> Result<f64> {
    form.setting("gamma", "Discount γ", "What a reward is worth for each step that it lies ahead.")
        .number(0.95, Range::below(0.0, 1.0))
}

/// The side of the grid of actions that is searched. `defaults` are for 1, 2 and 3 variables.
fn read_candidates(form: &mut Form, shape: &Shape, defaults: [u64; 3]) -> Result<usize> {
    let kind = shape.action.len() - 1;
    form.setting(
        "candidates",
        "Candidate actions",
        "The search for the best action tries this many values of each action variable.",
    )
    .count(defaults[kind], 3, [256, 16, 6][kind])
}
