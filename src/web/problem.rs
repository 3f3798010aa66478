//! A problem on its own, without a learner.

use super::convert::{Js, input, to_js};
use crate::error::{Error, Result};
use crate::problem::{self, Problem};
use crate::random::{Chance, Random, Stream, fresh_seed};
use crate::settings::{Form, Range};
use crate::space;
use js_sys::Function;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RawProblem(Rc<dyn Problem>);

#[wasm_bindgen]
impl RawProblem {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &JsValue) -> Js<RawProblem> {
        let mut form = Form::new("problem", &input("problem", settings)?)?;
        let problem = problem::read(&mut form)?;
        form.finish()?;
        Ok(Self(problem))
    }

    pub fn shape(&self) -> Js<JsValue> {
        to_js(self.0.shape())
    }

    pub fn start(&self, random: &JsValue) -> Js<JsValue> {
        to_js(&with_chance(random, |chance| self.0.start(chance))?)
    }

    pub fn step(&self, state: &JsValue, action: &JsValue, random: &JsValue) -> Js<JsValue> {
        let shape = self.0.shape();
        let state = space::admit("state", &shape.state, &input("state", state)?)?;
        let action = space::admit("action", &shape.action, &input("action", action)?)?;
        to_js(&with_chance(random, |chance| self.0.step(&state, &action, chance))?)
    }
}

/// Runs `act` on the caller's random numbers, or on fresh ones if there are none.
fn with_chance<T>(random: &JsValue, act: impl FnOnce(&mut dyn Chance) -> Result<T>) -> Result<T> {
    if random.is_undefined() {
        return act(&mut Random::new(fresh_seed()?, Stream::Drawing));
    }
    let Some(function) = random.dyn_ref() else {
        return Err(Error::must_be("random", "a function", input("random", random)?));
    };
    let mut chance = CallersChance { function, fault: None };
    let result = act(&mut chance);
    chance.fault.map_or(result, Err)
}

struct CallersChance<'a> {
    function: &'a Function,
    fault: Option<Error>,
}

impl Chance for CallersChance<'_> {
    fn uniform(&mut self) -> f64 {
        const NAME: &str = "The result of random()";
        let called = self.function.call0(&JsValue::UNDEFINED);
        let result = called.map_err(|_| Error::new("random() threw an exception."));
        result.and_then(|drawn| Range::SHARE.check(NAME, &input(NAME, &drawn)?)).unwrap_or_else(
            |fault| {
                self.fault = Some(fault);
                0.0
            },
        )
    }
}
