//! Line charts in panes side by side, for any plotters back end.

mod axes;

use axes::Pen;
use plotters::coord::Shift;
use plotters::prelude::*;
use serde::Deserialize;

type Drawn<Backend> = DrawResult<(), Backend>;

/// The look and the words of a chart, which are the page's to decide.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Style {
    font_family: String,
    /// In the back end's pixels. Every other length follows from it.
    font_size: f64,
    /// How much larger the back end must be asked for its letters.
    #[serde(skip)]
    pub letter_scale: Option<f64>,
    text: [u8; 3],
    grid: [u8; 3],
    greedy: [u8; 3],
    exploring: [u8; 3],
    standard: [u8; 3],
    pub transitions_label: String,
    pub iterations_label: String,
    pub sweeps_label: String,
    pub frames_label: String,
    pub episodes_label: String,
    standard_label: String,
}

pub struct Chart<'a> {
    /// They share the vertical axis.
    pub panes: Vec<Pane<'a>>,
    /// Values that the vertical axis must reach.
    pub spans: &'a [f64],
    /// Whether the values are whole numbers from 0 up.
    pub is_count: bool,
    /// The value that counts as solved, if there is one.
    pub standard: Option<f64>,
}

/// Values against steps of one kind.
pub struct Pane<'a> {
    pub unit: &'a str,
    pub steps: usize,
    pub line: Vec<(f64, f64)>,
    pub dots: Vec<(f64, f64)>,
}

impl Chart<'_> {
    pub fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, style: &Style) -> Drawn<B> {
        let pen = Pen::new(area, style);
        let points = self.panes.iter().flat_map(|pane| pane.line.iter().chain(&pane.dots));
        let values = points.map(|&(_, value)| value).chain(self.standard);
        let values = values.chain(self.spans.iter().copied());
        let (range, ticks) = axes::scale(values, self.is_count);

        let plot = area.margin(pen.em(0.7), pen.em(1.6), pen.label_width(&ticks), pen.em(0.2));
        let areas = plot.split_evenly((1, self.panes.len().max(1)));
        for (place, (area, pane)) in areas.iter().zip(&self.panes).enumerate() {
            let area = area.margin(0, 0, if place == 0 { 0 } else { pen.em(0.6) }, 0);
            let end = pane.steps as f64;
            let mut chart = ChartBuilder::on(&area).build_cartesian_2d(0.0..end, range.clone())?;
            let row = |y: f64| (chart.backend_coord(&(0.0, y)), chart.backend_coord(&(end, y)));
            for &tick in &ticks {
                pen.grid_line(row(tick), (place == 0).then_some(tick))?;
            }
            pen.step_axis(row(range.start), pane.steps, pane.unit)?;
            if let Some(standard) = self.standard {
                pen.standard_line(row(standard), row(range.start).0.1, standard)?;
            }

            let dot = |&point| Circle::new(point, pen.em(0.16), colour(style.exploring).filled());
            chart.draw_series(pane.dots.iter().map(dot))?;
            let line = colour(style.greedy).filled().stroke_width(pen.em(0.15) as u32);
            chart.draw_series(LineSeries::new(pane.line.iter().copied(), line))?;
            chart.draw_series(pane.line.last().map(|&tip| Circle::new(tip, pen.em(0.24), line)))?;
        }
        Ok(())
    }
}

fn colour([red, green, blue]: [u8; 3]) -> RGBColor {
    RGBColor(red, green, blue)
}
