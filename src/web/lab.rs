//! The public side of a lab.

use super::convert::{Js, input, to_js};
use super::view::Views;
use super::{presets, timer};
use crate::lab::Lab;
use crate::lab::presets::fill_in;
use crate::random::MAX_SEED;
use crate::settings::{Form, Range};
use wasm_bindgen::prelude::*;

const STEPS: Range = Range::whole(0, MAX_SEED);

#[wasm_bindgen]
pub struct RawLab {
    pub(super) lab: Lab,
    pub(super) views: Views,
}

#[wasm_bindgen]
impl RawLab {
    #[wasm_bindgen(constructor)]
    pub fn new(config: &JsValue) -> Js<RawLab> {
        let lab = Lab::from_value(&fill_in(
            &input("The configuration", config)?,
            &input("presets", &presets())?,
        )?)?;
        Ok(Self { lab, views: Views::new() })
    }

    /// JavaScript has parsed the text, and checked its size.
    pub fn load(saved: &JsValue) -> Js<RawLab> {
        Ok(Self { lab: Lab::from_saved(input("The saved run", saved)?)?, views: Views::new() })
    }

    pub fn save(&mut self) -> Js<JsValue> {
        to_js(&self.lab.to_saved()?)
    }

    pub fn config(&self) -> Js<JsValue> {
        to_js(&self.lab.full_config())
    }

    pub fn advance(&mut self, steps: &JsValue) -> Js<()> {
        const NAME: &str = "The number of steps n";
        self.lab.advance(STEPS.check(NAME, &input(NAME, steps)?)? as usize);
        Ok(())
    }

    pub fn work(&mut self, ms: &JsValue, options: &JsValue) -> Js<()> {
        let ms = Range::closed(0.0, f64::INFINITY).check("ms", &input("ms", ms)?)?;
        let mut form = Form::new("options", &input("options", options)?)?;
        let until = form
            .setting("until", "Until", "The step to stop at.")
            .number(MAX_SEED as f64, STEPS)?;
        form.finish()?;
        self.lab.work(
            (until as usize).min(self.lab.now.progress.total_steps),
            None,
            &mut timer(ms),
        );
        Ok(())
    }

    pub fn run(&mut self) {
        self.lab.run();
    }

    pub fn seek(&mut self, step: &JsValue) -> Js<()> {
        Ok(self.lab.seek_to(&input("step", step)?)?)
    }

    pub fn set(&mut self, settings: &JsValue) -> Js<()> {
        Ok(self.lab.set_to(input("settings", settings)?)?)
    }

    pub fn intervene(&mut self, kind: &str, given: &JsValue) -> Js<()> {
        Ok(self.lab.intervene(kind, &input(kind, given)?)?)
    }

    /// The lines of the last step.
    pub fn explain(&mut self) -> Js<JsValue> {
        to_js(&self.lab.trace().as_ref().map_or(&[][..], |trace| &trace.lines))
    }

    pub fn done(&self) -> bool {
        self.lab.done()
    }

    pub fn q(&self, state: &JsValue, action: &JsValue) -> Js<f64> {
        Ok(self.lab.q_at(&input("state", state)?, &input("action", action)?)?)
    }

    pub fn value(&self, state: &JsValue) -> Js<f64> {
        Ok(self.lab.best_at(&input("state", state)?)?.value)
    }

    pub fn policy(&self, state: &JsValue) -> Js<JsValue> {
        to_js(&self.lab.best_at(&input("state", state)?)?.action)
    }

    pub fn evaluate(&self, options: &JsValue) -> Js<JsValue> {
        to_js(&self.lab.evaluate_with(&input("options", options)?)?)
    }

    #[wasm_bindgen(js_name = bellmanError)]
    pub fn bellman_error(&self) -> Js<JsValue> {
        to_js(&self.lab.bellman_error()?)
    }

    pub fn stats(&self) -> Js<JsValue> {
        to_js(&self.lab.stats())
    }
}
