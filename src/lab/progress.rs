//! Where a run stands in its plan, and what it has counted on the way.

use crate::error::Stop;
use crate::method::{Activity, Phase};
use crate::problem::Transition;
use serde::Serialize;

/// Counts of what has happened in a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Stats {
    /// Finished steps. A step is one transition, or one iteration of fitting.
    pub step: usize,
    /// The steps of the whole run.
    pub total_steps: usize,
    /// Transitions that the learner has made.
    pub transitions: usize,
    /// How many of them reached the goal.
    pub goals: usize,
    /// Dictionary points, or nodes of the newest tree.
    pub model_size: usize,
    /// Why the run ended early, if it did.
    pub stopped: Option<Stop>,
}

#[derive(Clone)]
pub struct Progress {
    pub phases: Vec<Phase>,
    pub step: usize,
    pub stopped: Option<Stop>,
    total_steps: usize,
    transitions: usize,
    goals: usize,
}

impl Progress {
    pub fn new(phases: Vec<Phase>) -> Self {
        let total_steps = phases.iter().map(|phase| phase.steps).sum();
        Self { phases, step: 0, stopped: None, total_steps, transitions: 0, goals: 0 }
    }

    pub fn count_step(&mut self, transition: Option<&Transition>) {
        self.step += 1;
        if let Some(transition) = transition {
            self.transitions += 1;
            self.goals += usize::from(transition.is_goal);
        }
    }

    pub fn is_over(&self) -> bool {
        self.stopped.is_some() || self.step == self.total_steps
    }

    /// The phase that the step after `step` belongs to, and how many of its steps came before.
    pub fn locate(&self, mut step: usize) -> (usize, usize) {
        let mut phase = 0;
        while phase + 1 < self.phases.len() && step >= self.phases[phase].steps {
            step -= self.phases[phase].steps;
            phase += 1;
        }
        (phase, step)
    }

    /// What the next step will do.
    pub fn activity(&self) -> Activity {
        self.phases[self.locate(self.step).0].activity
    }

    pub fn phase_end(&self) -> usize {
        let (phase, taken) = self.locate(self.step);
        self.step - taken + self.phases[phase].steps
    }

    pub fn stats(&self, model_size: usize) -> Stats {
        let Self { step, total_steps, transitions, goals, .. } = *self;
        Stats { step, total_steps, transitions, goals, model_size, stopped: self.stopped.clone() }
    }
}
