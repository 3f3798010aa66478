//! What the page asks for when it stops time: lines, jumps, the truth, and episodes on the side.

use super::convert::{Js, from_js, object, to_js};
use super::lab::RawLab;
use super::timer;
use super::view::flatten;
use crate::error::Result;
use crate::lab::Event;
use crate::lab::watch::Truth;
use crate::model::Estimate;
use crate::space::{self, Grid, Point};
use wasm_bindgen::prelude::*;

impl RawLab {
    /// Q after so many of the last step's changes to it, or after all of them.
    fn estimate_after(&self, changes: Option<usize>) -> &dyn Estimate {
        let earlier = self
            .lab
            .now
            .trace
            .as_ref()
            .zip(changes)
            .and_then(|(trace, count)| trace.estimates.get(count));
        earlier.map_or(self.lab.estimate(), |estimate| &**estimate)
    }

    pub(super) fn shown_estimate(&self) -> &dyn Estimate {
        self.estimate_after(self.views.changes_shown)
    }

    fn admit_action(&self, action: Option<Vec<f64>>) -> Result<Option<Point>> {
        let variables = &self.lab.now.problem().shape().action;
        action.map(|action| space::admit("action", variables, &action[..].into())).transpose()
    }
}

#[wasm_bindgen]
impl RawLab {
    pub fn approach(&mut self, step: usize) {
        self.lab.approach(step);
    }

    /// Works for about `ms`, and says whether it has come to a step with the event.
    pub fn search(&mut self, event: JsValue, until: usize, ms: f64) -> Js<bool> {
        Ok(self.lab.work(until, Some(from_js::<Event>(event)?), &mut timer(ms)))
    }

    #[wasm_bindgen(js_name = showChanges)]
    pub fn show_changes(&mut self, changes: Option<usize>) {
        self.views.changes_shown = changes;
    }

    /// Q along the first action variable, through a state and an action.
    pub fn curve(&self, input: &[f64], changes: usize, count: usize) -> Js<Vec<f64>> {
        let shape = self.lab.now.problem().shape();
        let (state, action) = input.split_at(shape.state.len());
        let (state, estimate) =
            (self.lab.admit_state(&state.into())?, self.estimate_after(Some(changes)));
        let q = |first: &Point| estimate.q(&state, &space::join(first, &action[1..]));
        Ok(Grid::new(&shape.action[..1], count).points.iter().map(q).collect())
    }

    /// Works on Q* for about `ms`. It throws where value iteration has no answer.
    #[wasm_bindgen(js_name = findTruth)]
    pub fn find_truth(&mut self, ms: f64) -> Js<JsValue> {
        let now = &self.lab.now;
        let truth = match self.views.truth.take().filter(|truth| truth.fits(now)) {
            Some(truth) => self.views.truth.insert(truth),
            None => self.views.truth.insert(Truth::new(now)?),
        };
        let mut is_time_up = timer(ms);
        while !truth.is_finished() && !is_time_up() {
            truth.work()?;
        }
        let accuracy = truth.solver.learner.accuracy().filter(|_| truth.is_finished());
        Ok(object([
            ("share", truth.solver.progress.share().into()),
            ("accuracy", to_js(&accuracy)?),
        ]))
    }

    #[wasm_bindgen(js_name = trueQ)]
    pub fn true_q(&self, state: &[f64], action: &[f64]) -> Option<f64> {
        let truth = self
            .views
            .truth
            .as_ref()
            .filter(|truth| truth.is_finished() && truth.fits(&self.lab.now))?;
        Some(truth.solver.learner.estimate().q(state, action))
    }

    #[wasm_bindgen(js_name = restartRollout)]
    pub fn restart_rollout(&mut self, state: Option<Vec<f64>>) -> Js<()> {
        let state = state.map(|state| self.lab.admit_state(&state[..].into())).transpose()?;
        self.views.rollout.restart(&self.lab, state);
        Ok(())
    }

    #[wasm_bindgen(js_name = stepRollout)]
    pub fn step_rollout(&mut self, action: Option<Vec<f64>>) -> Js<Vec<f64>> {
        let action = self.admit_action(action)?;
        Ok(flatten(&[self.views.rollout.step(&self.lab, action)?]))
    }

    #[wasm_bindgen(js_name = shoveRollout)]
    pub fn shove_rollout(&mut self, by: &[f64]) {
        self.views.rollout.shove(&self.lab, by);
    }

    #[wasm_bindgen(js_name = playOut)]
    pub fn play_out(&mut self, state: &[f64], first: Option<Vec<f64>>) -> Js<Vec<f64>> {
        let (state, first) = (self.lab.admit_state(&state.into())?, self.admit_action(first)?);
        Ok(flatten(&self.views.rollout.play_out(&self.lab, state, first)?))
    }
}
