//! The only code that knows JavaScript. It converts and forwards; it decides nothing.

mod convert;
mod figures;
mod lab;
mod problem;
mod teaching;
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

/// A test that turns true once `ms` milliseconds have passed. A look at the clock costs as much
/// as a small piece of work, so while pieces are small it looks at every eighth.
fn timer(ms: f64) -> impl FnMut() -> bool {
    let mut last_look = now();
    let (deadline, mut skips) = (last_look + ms, 0);
    move || {
        if skips > 0 {
            skips -= 1;
            return false;
        }
        let time = now();
        skips = if time - last_look < 0.15 { 7 } else { 0 };
        last_look = time;
        time >= deadline
    }
}
