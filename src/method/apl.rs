//! Artificial Penalty Learning (Carden, algorithm 3): explore at random, but never repeat what
//! led to a penalty. A state with nothing left to try becomes a penalty itself.

use crate::error::{Result, Stop};
use crate::model::PenaltyTree;
use crate::problem::{Episode, Problem, Transition};
use crate::random::Random;

pub struct Apl {
    penalties: PenaltyTree,
}

impl Apl {
    pub fn new(penalties: PenaltyTree) -> Self {
        Self { penalties }
    }

    pub fn penalties(&self) -> &PenaltyTree {
        &self.penalties
    }

    pub fn explore(
        &mut self,
        problem: &dyn Problem,
        episode: &mut Episode,
        random: &mut Random,
    ) -> Result<Transition, Stop> {
        let action =
            self.penalties.unmarked_action(&episode.state, random).ok_or_else(walled_in)?;
        let mut transition = episode.act(problem, action, random)?;
        let outcome = &transition.outcome;
        let is_artificial_penalty = !outcome.terminal && self.penalties.is_penalty(&outcome.next);
        if outcome.is_penalty() || is_artificial_penalty {
            self.penalties.mark(&transition.state, &action);
            // The episode ends here, but the transition keeps its true reward and next state.
            transition.is_last = true;
        }
        Ok(transition)
    }
}

fn walled_in() -> Stop {
    Stop::new(
        "stuck",
        "Every action at the start is marked as a penalty: the cells are too coarse. Raise method.data.splits.",
    )
}
