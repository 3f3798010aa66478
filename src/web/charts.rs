//! A run's curves: on a canvas, as SVG, or as numbers. They have errors against Q* once the
//! `truth` is known.

use super::convert::{Js, from_js, to_js};
use super::lab::RawLab;
use super::truth::RawTruth;
use crate::chart::{Chart, Pane, Style};
use crate::lab::watch::{Measure, Reading};
use crate::method::{Activity, Phase};
use crate::problem::Standard;
use plotters::prelude::{DrawingBackend, IntoDrawingArea};
use plotters_canvas::CanvasBackend;
use plotters_svg::SVGBackend;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Plotters' SVG back end divides every font size by this, and its canvas back end does not.
const SVG_SHRINKING: f64 = 1.24;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct ChartRequest {
    measure: Measure,
    by_episode: bool,
    /// Values that the scale includes, so that it holds still from one run to the next.
    spans: Vec<f64>,
    style: Style,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct CurvePoint {
    is_iteration: bool,
    step: usize,
    episodes: usize,
    greedy_return: Option<f64>,
    exploring_return: Option<f64>,
    bellman_error: Option<f64>,
    normalised_error: Option<f64>,
    model_size: Option<f64>,
    true_error: Option<f64>,
}

fn readings(raw: &RawLab, truth: &RawTruth) -> Js<Vec<Reading>> {
    let readings = &raw.lab.records()?.curves.readings;
    let judged = truth.finished().map(|truth| truth.judge(readings, raw.lab.visits()));
    Ok(judged.unwrap_or_else(|| readings.clone()))
}

fn draw(raw: &RawLab, truth: &RawTruth, asked: ChartRequest, on: impl DrawingBackend) -> Js<()> {
    let (readings, ChartRequest { measure, by_episode, spans, style }) =
        (readings(raw, truth)?, &asked);
    // Each activity gets a pane, or 25 iterations would vanish beside 3 million transitions.
    let pane = |Phase { activity, steps }| Pane {
        unit: match activity {
            Activity::Fitting => &style.iterations_label,
            Activity::Sweeping => &style.sweeps_label,
            Activity::Showing => &style.frames_label,
            _ => &style.transitions_label,
        },
        steps: steps.max(1),
        line: measure.of_policy(&readings, activity),
        dots: measure.of_exploring(&readings, activity),
    };
    let totals = raw.lab.now.progress.totals().into_iter();
    let episodes = &raw.lab.now.episodes;
    let panes = match by_episode {
        false => totals.filter(|total| measure.changes_in(total.activity)).map(pane).collect(),
        true => vec![Pane {
            unit: &style.episodes_label,
            steps: episodes.count.max(10),
            line: measure.by_episode(&readings),
            dots: measure.of_episodes(episodes),
        }],
    };
    let chart = Chart {
        panes,
        spans,
        is_count: *measure == Measure::ModelSize,
        standard: match (measure, raw.lab.now.problem().standard()) {
            (Measure::Return, Some(Standard::MeanReturn(least))) => Some(least),
            _ => None,
        },
    };
    let drawn = chart.draw(&on.into_drawing_area(), style);
    drawn.map_err(|_| JsError::new("The chart could not be drawn."))
}

#[wasm_bindgen]
pub struct RawCharts;

#[wasm_bindgen]
impl RawCharts {
    pub fn draw(
        raw: &RawLab,
        truth: &RawTruth,
        #[wasm_bindgen(unchecked_param_type = "ChartRequest")] request: JsValue,
        canvas: HtmlCanvasElement,
    ) -> Js<()> {
        let backend = CanvasBackend::with_canvas_object(canvas);
        let backend = backend.ok_or_else(|| JsError::new("This browser has no 2-D canvas."))?;
        draw(raw, truth, from_js(request)?, backend)
    }

    pub fn svg(
        raw: &RawLab,
        truth: &RawTruth,
        #[wasm_bindgen(unchecked_param_type = "ChartRequest")] request: JsValue,
        width: u32,
        height: u32,
    ) -> Js<String> {
        let (mut svg, mut request) = (String::new(), from_js::<ChartRequest>(request)?);
        request.style.letter_scale = Some(SVG_SHRINKING);
        draw(raw, truth, request, SVGBackend::with_string(&mut svg, (width, height)))?;
        Ok(svg)
    }

    #[wasm_bindgen(unchecked_return_type = "CurvePoint[]")]
    pub fn points(raw: &RawLab, truth: &RawTruth) -> Js<JsValue> {
        let point = |reading: Reading| CurvePoint {
            is_iteration: reading.activity.is_iteration(),
            step: reading.step,
            episodes: reading.episodes,
            greedy_return: reading.greedy_return,
            exploring_return: reading.exploring_return,
            bellman_error: reading.bellman_error.map(|error| error.root_mean_square),
            normalised_error: reading.bellman_error.and_then(|error| error.normalised),
            model_size: reading.model_size,
            true_error: reading.true_error,
        };
        to_js(&readings(raw, truth)?.into_iter().map(point).collect::<Vec<_>>())
    }
}
