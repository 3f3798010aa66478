//! The learner's latest transitions, for the page to draw.

use crate::problem::Transition;
use std::collections::VecDeque;

const LENGTH: usize = 600;

#[derive(Default)]
pub struct Trail {
    pub latest: VecDeque<Transition>,
    /// The last episode that reached the goal, or as much of it as the trail held.
    /// Goals can be one transition in ten thousand, which a glance at `latest` would miss.
    pub last_success: Vec<Transition>,
}

impl Trail {
    pub fn push(&mut self, transition: &Transition) {
        if self.latest.len() == LENGTH {
            self.latest.pop_front();
        }
        if transition.outcome.success {
            let start =
                self.latest.iter().rposition(|earlier| earlier.is_last).map_or(0, |last| last + 1);
            self.last_success = self.latest.range(start..).chain([transition]).copied().collect();
        }
        self.latest.push_back(*transition);
    }
}
