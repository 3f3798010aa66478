//! The only code that knows JavaScript. It converts and forwards; it decides nothing.

mod convert;
mod lab;
mod problem;
mod view;

use convert::{Js, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn presets() -> Js<JsValue> {
    to_js(&crate::lab::presets::all()?)
}

#[wasm_bindgen]
extern "C" {
    /// A window, a worker and Node all have this clock.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// A test that turns true once `ms` milliseconds have passed.
fn timer(ms: f64) -> impl Fn() -> bool {
    let deadline = now() + ms;
    move || now() >= deadline
}
