//! The settings of KQ-Learning.

use crate::error::Result;
use crate::method::{MAX_STEPS, read_candidates, read_gamma};
use crate::problem::Shape;
use crate::settings::{Form, Range, Schedule};

#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    TwoPoint,
    SemiGradient,
}

#[derive(Clone)]
pub struct Settings {
    pub gamma: f64,
    pub steps: usize,
    pub bandwidth: Vec<f64>,
    pub alpha: Schedule,
    pub beta: Schedule,
    pub budget: Schedule,
    pub lambda: f64,
    pub update: Update,
    pub candidates: usize,
}

impl Settings {
    pub fn read(form: &mut Form, shape: &Shape) -> Result<Self> {
        let state_widths = shape.state.iter().map(|variable| variable.width() / 4.0);
        let widths: Vec<f64> =
            state_widths.chain(shape.action.iter().map(|variable| variable.width())).collect();
        Ok(Self {
            gamma: read_gamma(form)?,
            steps: form.setting("steps", "Steps", "The length of the run. Each step is one transition and one update.").count(20_000, 1, MAX_STEPS)?,
            bandwidth: form
                .setting("bandwidth", "Bandwidth σ", "The width of a bump along each state variable, then each action variable, in their own units.")
                .per_variable(&widths, Range::closed(1e-6, 1e6))?,
            alpha: form.setting("alpha", "Step size α", "How far one update moves Q.").schedule(0.5, Range::closed(0.0, 100.0))?,
            beta: form
                .setting("beta", "Averaging β", "The weight of the newest error δ in its running mean z. At 1 there is no averaging.")
                .schedule(1.0, Range::SHARE)?,
            budget: form
                .setting("budget", "Compression budget", "How far pruning may move Q in one step. A smaller budget keeps more points.")
                .schedule(0.05, Range::closed(0.0, 1e6))?,
            lambda: form.setting("lambda", "Regulariser λ", "Each step shrinks Q by the share α·λ.").number(1e-6, Range::closed(0.0, 0.01))?,
            update: form
                .setting("update", "Update", "Two-point adds a bump here and one at the next state; semi-gradient adds only the first.")
                .choice(&[("two-point", Update::TwoPoint), ("semi-gradient", Update::SemiGradient)])?,
            candidates: read_candidates(form, shape, [16, 7, 5])?,
        })
    }
}
