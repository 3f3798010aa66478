//! ε-greedy exploration for the online methods.
//!
//! The coin is tossed once for a block of steps. An exploring block holds one action, which
//! lets a weak car build up a swing; a greedy block chooses afresh at each step.

use crate::error::Result;
use crate::problem::{Episode, Problem, Transition};
use crate::random::{Chance, Random};
use crate::settings::{Form, Range, Schedule};
use crate::space::{Point, Variable};

#[derive(Clone, Copy)]
enum Draw {
    Uniform,
    Extremes,
}

#[derive(Clone)]
pub struct Explorer {
    chance: Schedule,
    draw: Draw,
    block: usize,
    episode: Option<Episode>,
    /// The action of the current block, if it is an exploring one.
    held: Option<Point>,
}

impl Explorer {
    pub fn read(form: &mut Form) -> Result<Self> {
        Ok(Self {
            chance: form
                .setting(
                    "explore",
                    "Exploration ε",
                    "The chance of a random action instead of the best one.",
                )
                .schedule(0.5, Range::SHARE)?,
            draw: form
                .setting(
                    "exploreAction",
                    "Random action",
                    "Drawn evenly from the whole range, or only from its two ends.",
                )
                .choice(&[("uniform", Draw::Uniform), ("extremes", Draw::Extremes)])?,
            block: form
                .setting(
                    "exploreBlock",
                    "Block length",
                    "The choice to explore, and the random action, last this many steps.",
                )
                .count(1, 1, 10_000)?,
            episode: None,
            held: None,
        })
    }

    /// Makes the transition that follows `step` of `steps`.
    pub fn act(
        &mut self,
        problem: &dyn Problem,
        (step, steps): (usize, usize),
        random: &mut Random,
        greedy: impl FnOnce(&[f64], &mut Random) -> Point,
    ) -> Result<Transition> {
        Episode::go_on(&mut self.episode, problem, random, |episode, random| {
            if episode.steps % self.block == 0 {
                let explores = random.uniform() < self.chance.at(step, steps);
                self.held = explores.then(|| self.draw.action(&problem.shape().action, random));
            }
            let action = self.held.unwrap_or_else(|| greedy(&episode.state, random));
            episode.act(problem, action, random)
        })
    }
}

impl Draw {
    fn action(self, variables: &[Variable], random: &mut Random) -> Point {
        let draw = |variable: &Variable| match self {
            Self::Uniform => variable.at(random.uniform()),
            Self::Extremes => variable.at(random.uniform().round()),
        };
        variables.iter().map(draw).collect()
    }
}
