//! Ticks and labels. Plotters' own mesh measures text by adding elements to the host page,
//! which a guest in that page should not do.

use super::{Drawn, Style, colour};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

/// The two ends of a level line, in pixels.
type Row = ((i32, i32), (i32, i32));

/// A range that holds 0 and all the values, and round ticks within it. Its ends move in
/// quarters of a tick, so it stays put while readings come in.
pub fn scale(values: impl Iterator<Item = f64>, is_count: bool) -> (Range<f64>, Vec<f64>) {
    let (low, high) = values.fold((0.0f64, 0.0f64), |(low, high), x| (low.min(x), high.max(x)));
    let high = if high - low < 1e-12 { 1.0 } else { high };
    let rough = (high - low) / 3.0;
    let decade = libm::exp10(libm::log10(rough).floor());
    let round = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * decade >= rough).unwrap_or(10.0)
        * decade;
    let tick = if is_count { round.max(1.0) } else { round };
    let (first, last) = ((4.0 * low / tick).floor() / 4.0, (4.0 * high / tick).ceil() / 4.0);
    let ticks = (first.ceil() as i32..=last.floor() as i32).map(|count| f64::from(count) * tick);
    (first * tick..last * tick, ticks.collect())
}

/// A number in a few characters, such as 40k or −0.05.
fn brief(number: f64) -> String {
    let (scaled, suffix) = match number.abs() {
        1e6.. => (number / 1e6, "M"),
        1e3.. => (number / 1e3, "k"),
        _ => (number, ""),
    };
    let rounded: f64 = format!("{scaled:.2e}").parse().unwrap_or(scaled);
    let is_plain = rounded == 0.0 || (1e-3..1e4).contains(&rounded.abs());
    if is_plain { format!("{rounded}{suffix}") } else { format!("{number:.0e}") }.replace('-', "−")
}

pub struct Pen<'a, B: DrawingBackend> {
    area: &'a DrawingArea<B, Shift>,
    style: &'a Style,
}

impl<'a, B: DrawingBackend> Pen<'a, B> {
    pub fn new(area: &'a DrawingArea<B, Shift>, style: &'a Style) -> Self {
        Self { area, style }
    }

    pub fn em(&self, ems: f64) -> i32 {
        (ems * self.style.font_size).round().max(1.0) as i32
    }

    pub fn label_width(&self, ticks: &[f64]) -> i32 {
        let letters = ticks.iter().map(|&tick| brief(tick).chars().count()).max().unwrap_or(0);
        self.em(0.62 * letters.max(3) as f64 + 0.5)
    }

    pub fn grid_line(&self, (left, right): Row, label: Option<f64>) -> Drawn<B> {
        self.area.draw(&PathElement::new(
            [left, right],
            colour(self.style.grid).stroke_width(self.em(0.07) as u32),
        ))?;
        let at = (left.0 - self.em(0.4), left.1);
        label.map_or(Ok(()), |value| {
            self.text(&brief(value), at, Pos::new(HPos::Right, VPos::Center), self.style.text)
        })
    }

    pub fn step_axis(&self, (left, right): Row, steps: usize, unit: &str) -> Drawn<B> {
        let (below, label) = (self.em(0.45), format!("{} {unit}", brief(steps as f64)));
        if right.0 - left.0 > self.em(0.55 * label.len() as f64 + 1.0) {
            self.text(
                "0",
                (left.0, left.1 + below),
                Pos::new(HPos::Left, VPos::Top),
                self.style.text,
            )?;
        }
        self.text(
            &label,
            (right.0, right.1 + below),
            Pos::new(HPos::Right, VPos::Top),
            self.style.text,
        )
    }

    /// Its label stands at the `floor`, because a good run's curves crowd round the line itself.
    pub fn standard_line(&self, (left, right): Row, floor: i32, value: f64) -> Drawn<B> {
        let ink = colour(self.style.standard).stroke_width(self.em(0.1) as u32);
        self.area.draw(&DashedPathElement::new([left, right], self.em(0.4), self.em(0.3), ink))?;
        let label = format!("- - {} {}", self.style.standard_label, brief(value));
        let at = (right.0, floor - self.em(0.15));
        self.text(&label, at, Pos::new(HPos::Right, VPos::Bottom), self.style.standard)
    }

    fn text(&self, text: &str, at: (i32, i32), anchor: Pos, ink: [u8; 3]) -> Drawn<B> {
        let size = self.style.font_size * self.style.letter_scale.unwrap_or(1.0);
        let font = (self.style.font_family.as_str(), size).into_font();
        self.area.draw_text(text, &font.color(&colour(ink)).pos(anchor), at)
    }
}
