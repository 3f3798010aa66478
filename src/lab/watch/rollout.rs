//! The current policy, played for the audience. It leaves the learning untouched.

use crate::error::Result;
use crate::lab::Lab;
use crate::lab::evaluation::DEFAULT_SEED;
use crate::problem::{Episode, Transition};
use crate::random::{Random, Stream};
use crate::space::Point;

pub struct Rollout {
    random: Random,
    episode: Option<Episode>,
}

impl Rollout {
    pub fn new() -> Self {
        Self { random: Random::new(DEFAULT_SEED, Stream::Drawing), episode: None }
    }

    /// The next step starts an episode at `state`, or at one of the problem's own starts.
    pub fn restart(&mut self, lab: &Lab, state: Option<Point>) {
        self.episode = state.map(|state| Episode::from_state(&*lab.problem, state));
    }

    pub fn step(&mut self, lab: &Lab) -> Result<Transition> {
        Episode::go_on(&mut self.episode, &*lab.problem, &mut self.random, |episode, random| {
            episode.act(&*lab.problem, lab.estimate().best(&episode.state).action, random)
        })
    }
}
