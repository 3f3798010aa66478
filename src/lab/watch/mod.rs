//! What the page shows of a run. It only observes: a watched run has the same bits as any other.

mod curves;
mod rollout;
mod sheaf;
mod surface;
mod trail;
mod visits;

pub use curves::{Curves, Reading};
pub use rollout::Rollout;
pub use sheaf::Sheaf;
pub use surface::Surface;
pub use trail::Trail;
pub use visits::Visits;

use super::Lab;
use super::progress::Progress;
use crate::method::Learner;
use crate::problem::{Problem, Transition};

pub struct Watch {
    pub curves: Curves,
    pub trail: Trail,
    pub visits: Visits,
}

impl Watch {
    pub fn new(lab: &Lab) -> Self {
        Self {
            curves: Curves::new(&*lab.problem, &*lab.learner, &lab.progress),
            trail: Trail::default(),
            visits: Visits::new(lab.problem.shape()),
        }
    }

    /// Called after every step, and when the run has had to stop.
    pub fn record(&mut self, progress: &Progress, transition: Option<&Transition>) {
        if let Some(transition) = transition {
            self.trail.push(transition);
            self.visits.add(transition);
        }
        self.curves.record(progress, transition);
    }

    /// Whether a reading is due. Learning waits for it, so it sees exactly its own step.
    pub fn is_measuring(&self) -> bool {
        self.curves.is_measuring()
    }

    pub fn measure(&mut self, problem: &dyn Problem, learner: &dyn Learner) {
        self.curves.measure(problem, learner);
    }
}
