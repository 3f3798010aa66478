//! The three curves of Tolstaya et al.'s slides: return, Bellman error and model order.

use crate::report::{Report, verdict};
use crate::runs::{Runner, follow, median, median_curve};
use crate::{Result, figure};
use serde_json::json;

pub fn mountain_car(runner: &Runner, report: &mut Report) -> Result<()> {
    let steps: Vec<usize> = (1..=25).map(|part| 20_000 * part).collect();
    let mut curves: [Vec<figure::Curve>; 3] = Default::default();
    for update in ["two-point", "hybrid"] {
        let config = json!({ "preset": "mountain-car-kq-paper", "method": { "update": update } });
        let seeds = runner.each(&config, 20, |lab| {
            follow(lab, &steps, |lab| {
                let episodes = if lab.done() { 100 } else { 10 };
                Ok([
                    lab.evaluate(episodes, None)?.mean_return,
                    lab.bellman_error()?.normalised.unwrap_or(f64::NAN),
                    lab.stats().model_size as f64,
                ])
            })
        })?;
        for (i, curves) in curves.iter_mut().enumerate() {
            curves.push((update.into(), median_curve(&steps, &seeds, |reading| reading[i])));
        }
        let [score, error, order] = [0, 1, 2].map(|i| median(&seeds, |seed| seed[24][i]));
        let solved = seeds.iter().filter(|seed| seed[24][0] >= 90.0).count();
        let outcome = if solved >= 18 {
            "holds"
        } else if score >= 90.0 {
            "holds for the median seed"
        } else {
            verdict(false)
        };
        report.row(
            format!("Slides: return on the mountain car, {update}"),
            "above 90",
            format!("median {score:.1}; above 90 on {solved} of 20 seeds"),
            outcome,
        );
        let first_error = median(&seeds, |seed| seed[0][1]);
        report.row(
            format!("Slides: normalised Bellman error, {update}"),
            "falls",
            format!("{first_error:.3} after 20,000 steps, {error:.3} at the end"),
            verdict(error < first_error),
        );
        report.row(
            format!("Slides: model order, {update}"),
            "45 to 55",
            format!("median {order}"),
            verdict((45.0..=55.0).contains(&order)),
        );
    }
    let [returns, errors, orders] = curves;
    figure::draw(
        "kq-return",
        "KQ-Learning: the greedy policy's return",
        ["steps", "return"],
        &returns,
    )?;
    figure::draw("kq-error", "KQ-Learning: normalised Bellman error", ["steps", "error"], &errors)?;
    figure::draw("kq-order", "KQ-Learning: model order", ["steps", "dictionary points"], &orders)
}
