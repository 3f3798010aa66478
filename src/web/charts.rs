//! A run's curves: on a canvas, as SVG, or as numbers.

use super::convert::{Js, from_js, to_js};
use super::lab::RawLab;
use super::view::{visits, watch};
use crate::chart::{Chart, Style};
use crate::lab::watch::Reading;
use crate::problem::Standard;
use crate::settings::{Value, record};
use plotters::prelude::{DrawingBackend, IntoDrawingArea};
use plotters_canvas::CanvasBackend;
use plotters_svg::SVGBackend;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Plotters' SVG back end divides every font size by this, and its canvas back end does not.
const SVG_SHRINKING: f64 = 1.24;

impl RawLab {
    /// With their errors against Q*, once that is known.
    fn judged_readings(&self) -> Js<Vec<Reading>> {
        let readings = &watch(&self.lab)?.curves.readings;
        let truth = self.views.truth.as_ref().filter(|truth| truth.is_finished());
        Ok(truth.map_or_else(|| readings.clone(), |truth| truth.judge(readings, visits(&self.lab))))
    }

    fn chart(&self, backend: impl DrawingBackend, measure: JsValue, style: &Style) -> Js<()> {
        let chart = Chart {
            measure: from_js(measure)?,
            totals: &self.lab.now.progress.totals(),
            readings: &self.judged_readings()?,
            standard: match self.lab.now.problem().standard() {
                Some(Standard::MeanReturn(least)) => Some(least),
                _ => None,
            },
        };
        let drawn = chart.draw(&backend.into_drawing_area(), style);
        drawn.map_err(|_| JsError::new("The chart could not be drawn."))
    }
}

#[wasm_bindgen]
impl RawLab {
    #[wasm_bindgen(js_name = drawChart)]
    pub fn draw_chart(
        &self,
        canvas: HtmlCanvasElement,
        measure: JsValue,
        style: JsValue,
    ) -> Js<()> {
        let backend = CanvasBackend::with_canvas_object(canvas);
        self.chart(
            backend.ok_or_else(|| JsError::new("This browser has no 2-D canvas."))?,
            measure,
            &from_js(style)?,
        )
    }

    #[wasm_bindgen(js_name = chartSvg)]
    pub fn chart_svg(
        &self,
        width: u32,
        height: u32,
        measure: JsValue,
        style: JsValue,
    ) -> Js<String> {
        let mut svg = String::new();
        let mut style: Style = from_js(style)?;
        style.letter_scale = Some(SVG_SHRINKING);
        self.chart(SVGBackend::with_string(&mut svg, (width, height)), measure, &style)?;
        Ok(svg)
    }

    pub fn readings(&self) -> Js<JsValue> {
        let row = |reading: Reading| {
            let Reading { step, greedy_return, exploring_return, model_size, true_error, .. } =
                reading;
            let bellman_error = reading.bellman_error.map(|error| error.root_mean_square);
            record! { is_iteration: reading.activity.is_iteration(), step, greedy_return, exploring_return, bellman_error, model_size, true_error }
        };
        to_js(&Value::list(self.judged_readings()?.into_iter().map(row)))
    }
}
