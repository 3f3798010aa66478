//! The worlds that agents learn in. A new problem is one file here and one line in [`read`].

mod cart_pendulum;
mod episode;
mod hill_car;
mod left_right;
mod line;
mod maze;
mod mountain_car;
mod rocket;
mod runge_kutta;
mod shape;
mod simulator;
mod swing_up;

pub use episode::{Episode, Transition, draw_state};
pub use shape::Shape;
pub use simulator::{Simulator, Step};

use crate::error::Result;
use crate::random::Chance;
use crate::settings::Form;
use crate::space::Point;
use serde::Serialize;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Outcome {
    pub next: Point,
    pub reward: f64,
    /// The episode ended by itself. Running out of time is not terminal.
    pub terminal: bool,
    pub success: bool,
}

impl Outcome {
    pub fn is_crash(&self) -> bool {
        self.terminal && !self.success && self.reward <= 0.0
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

    fn standard(&self) -> Option<Standard>;

    /// Whether lasting to the time limit is the success, as in balancing.
    fn survival_is_success(&self) -> bool {
        false
    }

    /// False inside a wall, and where an episode is already over.
    fn can_start_at(&self, _state: &[f64]) -> bool {
        true
    }

    /// Values of a step's random number that stand for all of them, each with its probability.
    /// Only value iteration may ask.
    fn draws(&self) -> Vec<(f64, f64)> {
        vec![(0.5, 1.0)]
    }
}

type Reader = fn(&mut Form) -> Result<Rc<dyn Problem>>;

pub fn read(form: &mut Form) -> Result<Rc<dyn Problem>> {
    let read = form.setting("kind", "Problem", "The world to learn in.").choice::<Reader>(&[
        ("mountain-car", mountain_car::read),
        ("cart-pendulum", cart_pendulum::read),
        ("rocket", rocket::read),
        ("maze", maze::read),
        ("left-right", left_right::read),
        ("line", line::read),
        ("hill-car", hill_car::read),
        ("swing-up", swing_up::read),
    ])?;
    // A world can change in mid-run, as long as its variables keep their bounds.
    form.live = true;
    read(form)
}

fn read_time_limit(form: &mut Form, default: u64) -> Result<usize> {
    form.setting("timeLimit", "Time limit", "An episode is cut off after this many steps.")
        .count(default, 1, 10_000)
}
