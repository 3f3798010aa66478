//! What the element's panels ask of a lab: about one call for each panel and frame.
//! None of it is public; `www/core/view.ts` gives the types.

use super::convert::{Js, from_js, object, to_js};
use super::lab::RawLab;
use super::timer;
use crate::chart::Chart;
use crate::lab::watch::{Rollout, Sheaf, Surface, Watch};
use crate::method::Activity;
use crate::problem::{Standard, Transition};
use crate::random::{Random, Stream};
use crate::space::{self, Grid};
use js_sys::{Float32Array, Float64Array, Uint8Array};
use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// The panels' work in progress.
pub struct Views {
    surface: Option<Surface>,
    rollout: Rollout,
    pub(super) sheaf: Option<Sheaf>,
    pub(super) game_random: Random,
}

impl Views {
    pub fn new() -> Self {
        Self {
            surface: None,
            rollout: Rollout::new(),
            sheaf: None,
            game_random: Random::new(0, Stream::Drawing),
        }
    }
}

#[wasm_bindgen]
impl RawLab {
    /// Starts keeping records for the page, and describes the run.
    pub fn watch(&mut self) -> Js<JsValue> {
        self.lab.watch = Some(Watch::new(&self.lab));
        Ok(object([
            ("shape", to_js(self.lab.problem.shape())?),
            ("coordinates", to_js(&self.lab.problem.shape().coordinates())?),
            ("totals", to_js(&self.lab.progress.totals())?),
            ("settings", to_js(&self.lab.declarations)?),
        ]))
    }

    pub fn status(&self) -> Js<JsValue> {
        let curves = &watch(&self.lab.watch)?.curves;
        let standard = self.lab.problem.standard();
        let is_solved = curves.verdict.zip(standard).map(|(score, standard)| score.meets(standard));
        let progress = &self.lab.progress;
        Ok(object([
            ("stats", to_js(&self.lab.stats())?),
            ("stepProgress", self.lab.learner.step_progress().into()),
            ("isOver", (self.lab.done() && !curves.is_measuring()).into()),
            ("readings", curves.readings.len().into()),
            ("verdict", to_js(&curves.verdict)?),
            ("isSolved", to_js(&is_solved)?),
            ("activity", to_js(&progress.activity())?),
            ("lastActivity", to_js(&progress.last_activity())?),
            ("phaseEnd", progress.phase_end().into()),
        ]))
    }

    pub fn trail(&self, count: usize) -> Js<Vec<f64>> {
        let latest = &watch(&self.lab.watch)?.trail.latest;
        Ok(flatten(latest.range(latest.len().saturating_sub(count)..)))
    }

    #[wasm_bindgen(js_name = lastSuccess)]
    pub fn last_success(&self) -> Js<Vec<f64>> {
        Ok(flatten(&watch(&self.lab.watch)?.trail.last_success))
    }

    #[wasm_bindgen(js_name = restartRollout)]
    pub fn restart_rollout(&mut self, state: Option<Vec<f64>>) -> Js<()> {
        let state = state.map(|state| self.lab.admit_state(&state[..].into())).transpose()?;
        self.views.rollout.restart(&self.lab, state);
        Ok(())
    }

    #[wasm_bindgen(js_name = stepRollout)]
    pub fn step_rollout(&mut self) -> Js<Vec<f64>> {
        Ok(flatten([&self.views.rollout.step(&self.lab)?]))
    }

    #[wasm_bindgen(js_name = beginSurface)]
    pub fn begin_surface(&mut self, plane: JsValue, side: usize) -> Js<()> {
        self.views.surface = Some(Surface::new(self.lab.estimate(), from_js(plane)?, side));
        Ok(())
    }

    /// Samples for about `ms`, and gives the surface once it is whole.
    #[wasm_bindgen(js_name = sampleSurface)]
    pub fn sample_surface(&mut self, ms: f64) -> Js<JsValue> {
        let (visits, mut is_time_up) = (&watch(&self.lab.watch)?.visits, timer(ms));
        let visits = (self.lab.progress.activity() != Activity::Sweeping).then_some(visits);
        while let Some(surface) =
            self.views.surface.as_mut().filter(|surface| !surface.is_finished())
        {
            surface.sample_next(self.lab.problem.shape(), visits);
            if is_time_up() {
                break;
            }
        }
        let Some(surface) = self.views.surface.take_if(|surface| surface.is_finished()) else {
            return Ok(JsValue::UNDEFINED);
        };
        let marks = surface.marks(self.lab.problem.shape());
        Ok(object([
            ("values", Float32Array::from(&surface.values[..]).into()),
            ("actions", Float32Array::from(&surface.actions[..]).into()),
            ("visited", Uint8Array::from(&surface.visited[..]).into()),
            ("ridge", Float64Array::from(surface.ridge.as_flattened()).into()),
            ("points", Float64Array::from(marks.points.as_flattened()).into()),
            ("lines", Float64Array::from(marks.lines.as_flattened()).into()),
        ]))
    }

    /// Q at one state, over a grid of the first two action variables. A third is held at its best.
    pub fn slice(&self, state: &[f64], side: usize) -> Js<JsValue> {
        let (state, estimate) = (self.lab.admit_state(&state.into())?, self.lab.estimate());
        let best = estimate.best(&state);
        let shown = best.action.len().min(2);
        let grid = Grid::new(&self.lab.problem.shape().action[..shown], side);
        let q =
            |action: &space::Point| estimate.q(&state, &space::join(action, &best.action[shown..]));
        let values: Vec<f64> = grid.points.iter().map(q).collect();
        Ok(object([
            ("values", Float64Array::from(&values[..]).into()),
            ("action", to_js(&best.action)?),
            ("value", estimate.q(&state, &best.action).into()),
        ]))
    }

    #[wasm_bindgen(js_name = drawChart)]
    pub fn draw_chart(
        &self,
        canvas: HtmlCanvasElement,
        measure: JsValue,
        style: JsValue,
    ) -> Js<()> {
        let backend = CanvasBackend::with_canvas_object(canvas)
            .ok_or_else(|| JsError::new("This browser has no 2-D canvas."))?;
        let chart = Chart {
            measure: from_js(measure)?,
            totals: &self.lab.progress.totals(),
            readings: &watch(&self.lab.watch)?.curves.readings,
            standard: match self.lab.problem.standard() {
                Some(Standard::MeanReturn(least)) => Some(least),
                _ => None,
            },
        };
        Ok(chart.draw(&backend.into_drawing_area(), &from_js(style)?)?)
    }
}

pub(super) fn watch(watch: &Option<Watch>) -> Js<&Watch> {
    watch.as_ref().ok_or_else(|| JsError::new("This lab is not being watched."))
}

/// For each transition: state, action, next state, reward, and the flags terminal, last and goal.
pub(super) fn flatten<'a>(transitions: impl IntoIterator<Item = &'a Transition>) -> Vec<f64> {
    let mut numbers = Vec::new();
    for Transition { state, action, outcome, is_last, is_goal, .. } in transitions {
        numbers.extend(state.iter().chain(action).chain(&outcome.next).chain([&outcome.reward]));
        numbers.extend([outcome.terminal, *is_last, *is_goal].map(f64::from));
    }
    numbers
}
