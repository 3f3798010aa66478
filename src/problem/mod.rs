//! The worlds that agents learn in. A new problem is one file here and one line in [`read`].

mod cart_pendulum;
mod episode;
mod mountain_car;
mod rocket;
mod runge_kutta;

pub use episode::{Episode, Transition};

use crate::error::Result;
use crate::random::Chance;
use crate::settings::Form;
use crate::space::{self, Point, Variable};
use serde::Serialize;
use std::rc::Rc;

/// All that a method may know about a problem without trying it.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shape {
    pub state: Vec<Variable>,
    pub action: Vec<Variable>,
    pub time_limit: usize,
}

impl Shape {
    /// The state variables, then the action variables.
    pub fn variables(&self) -> Vec<Variable> {
        [&self.state[..], &self.action[..]].concat()
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Outcome {
    pub next: Point,
    pub reward: f64,
    /// The episode ended by itself. Running out of time is not terminal.
    pub terminal: bool,
    pub success: bool,
}

impl Outcome {
    /// A crash or a fall: an end that is not the goal.
    pub fn is_penalty(&self) -> bool {
        self.terminal && !self.success
    }
}

/// What a policy must reach for the problem to count as solved.
#[derive(Clone, Copy, Debug)]
pub enum Standard {
    MeanReturn(f64),
    SuccessRate(f64),
}

pub trait Problem {
    fn shape(&self) -> &Shape;

    fn start(&self, chance: &mut dyn Chance) -> Result<Point>;

    /// The state and the action are within their bounds.
    fn step(&self, state: &[f64], action: &[f64], chance: &mut dyn Chance) -> Result<Outcome>;

    fn standard(&self) -> Standard;

    /// Whether lasting to the time limit is the success, as in balancing.
    fn survival_is_success(&self) -> bool {
        false
    }

    /// The state at a point of the unit cube, unless no step can start there.
    fn state_at(&self, shares: &[f64]) -> Option<Point> {
        Some(space::at_shares(&self.shape().state, shares))
    }
}

type Reader = fn(&mut Form) -> Result<Rc<dyn Problem>>;

pub fn read(form: &mut Form) -> Result<Rc<dyn Problem>> {
    let read = form.setting("kind", "Problem", "The world to learn in.").choice::<Reader>(&[
        ("mountain-car", mountain_car::read),
        ("cart-pendulum", cart_pendulum::read),
        ("rocket", rocket::read),
    ])?;
    read(form)
}

fn read_time_limit(form: &mut Form, default: u64) -> Result<usize> {
    form.setting("timeLimit", "Time limit", "An episode is cut off after this many steps.")
        .count(default, 1, 10_000)
}
