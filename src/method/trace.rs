//! The numbers of one step, written down by the code that works them out.

use crate::model::Estimate;
use crate::problem::{Outcome, Transition};
use crate::settings::Value;
use serde::Serialize;

/// Of a loop over many samples or cards, a trace has this many turns.
pub const TURNS: usize = 5;

#[derive(Default)]
pub struct Trace {
    /// While it is off, only `error` and `is_reshaped` are written.
    pub is_on: bool,
    pub lines: Vec<Line>,
    /// Q as it stood before each change that the step made to it.
    pub estimates: Vec<Box<dyn Estimate>>,
    /// The target less Q, for an online update.
    pub error: f64,
    /// Whether the model gained, lost or changed a part.
    pub is_reshaped: bool,
}

/// One line of a method's pseudocode, or one turn of it in a loop.
#[derive(Serialize)]
pub struct Line {
    pub name: &'static str,
    pub values: Value,
    /// How many changes to Q have been made once this line is done.
    pub changes: usize,
}

/// Writes a line: `note!(trace, "target", { gamma, target })`. It costs nothing while the trace is off.
macro_rules! note {
    ($trace:expr, $name:expr, { $($fields:tt)* }) => {
        if $trace.is_on {
            $trace.write($name, $crate::settings::record! { $($fields)* })
        }
    };
}
pub(super) use note;

impl Trace {
    #[cold]
    pub fn write(&mut self, name: &'static str, values: Value) {
        self.lines.push(Line { name, values, changes: self.estimates.len() });
    }

    /// To be called just before Q changes.
    pub fn remember(&mut self, estimate: &dyn Estimate) {
        if self.is_on {
            self.estimates.push(estimate.snapshot());
        }
    }

    /// The first two lines of most steps. `chosen_by` says where the action came from.
    pub fn choice(&mut self, transition: &Transition, chosen_by: &str) {
        note!(self, "choose", { state: transition.state, action: transition.action, chosen_by });
        self.outcome(transition);
    }

    pub fn outcome(&mut self, transition: &Transition) {
        let Outcome { next, reward, terminal, success } = &transition.outcome;
        note!(self, "move", { next: *next, reward: *reward, terminal: *terminal, success: *success });
    }
}
