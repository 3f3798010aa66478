//! The convergence theorems, put to the test on problems whose Q* is known exactly.
//! With γ = 0.5 the early, wrong targets fade within a run of bearable length.

use crate::report::{Report, verdict};
use crate::runs::{Runner, follow, median, median_curve};
use crate::{Result, figure, truth};
use serde_json::{Value, json};

const GAMMA: f64 = 0.5;

/// Every step starts from a random state and takes a random action.
fn evenly(problem: Value, kind: &str, steps: usize, mut method: Value) -> Value {
    let shared = [
        ("kind", json!(kind)),
        ("gamma", json!(GAMMA)),
        ("steps", json!(steps)),
        ("explore", json!(1)),
        ("startAt", json!("random")),
        ("restartEvery", json!(1)),
    ];
    shared.into_iter().for_each(|(key, value)| method[key] = value);
    json!({ "problem": problem, "method": method })
}

/// The theorem lets the samples grow for each h, so a narrower kernel gets more of them.
pub fn kernel_smoothing(runner: &Runner, report: &mut Report) -> Result<()> {
    let (truth, mut curves, mut last) = (truth::Line::new(GAMMA, 0.0), Vec::new(), Vec::new());
    for (bandwidth, samples) in [(0.4, 8000), (0.2, 16_000), (0.1, 32_000), (0.05, 64_000)] {
        let steps = [1, 2, 4, 8, 12, 16, 24, 32].map(|part| samples * part / 32);
        let method = json!({ "bandwidth": bandwidth, "replays": 0 });
        let config = evenly(json!({ "kind": "line" }), "nadaraya-watson", samples, method);
        let seeds = runner.each(&config, 4, |lab| follow(lab, &steps, |lab| truth.errors(lab)))?;
        let curve = median_curve(&steps, &seeds, |errors| errors.0);
        last.push(curve[steps.len() - 1].1);
        curves.push((format!("h = {bandwidth}"), curve));
    }
    let each: Vec<String> = curves
        .iter()
        .zip(&last)
        .map(|((name, _), error)| format!("{error:.2} at {name}"))
        .collect();
    report.row(
        "Theorem 2: the largest error of Q, after 3,200/h samples",
        "as small as wished, with h small enough",
        each.join(", "),
        verdict(last.is_sorted_by(|a, b| a > b)),
    );
    figure::draw(
        "kernel-theorem",
        "Theorem 2: the largest error against Q*",
        ["samples", "largest error"],
        &curves,
    )
}

pub fn kq_step_sizes(runner: &Runner, report: &mut Report) -> Result<()> {
    let steps: Vec<usize> = (1..=20).map(|part| 10_000 * part).collect();
    let falling = |from: f64, power: f64| json!({ "kind": "power", "from": from, "power": power, "scale": 5000 });
    let plans = [
        ("constant α = 0.4", json!(0.4), json!(0.8), json!(0.4 * 0.4 * 0.25)),
        ("constant α = 0.1", json!(0.1), json!(0.8), json!(0.1 * 0.1 * 0.25)),
        ("falling", falling(0.4, 0.8), falling(0.8, 0.55), falling(0.4 * 0.4 * 0.25, 1.6)),
    ];
    let (truth, mut errors, mut orders) = (truth::Line::new(GAMMA, 0.1), Vec::new(), Vec::new());
    for (name, alpha, beta, budget) in plans {
        let method = json!({ "bandwidth": 0.4, "alpha": alpha, "beta": beta, "budget": budget });
        let config = evenly(json!({ "kind": "line", "noise": 0.1 }), "kq", 200_000, method);
        let seeds = runner.each(&config, 10, |lab| {
            follow(lab, &steps, |lab| Ok((truth.errors(lab)?.1, lab.stats().model_size as f64)))
        })?;
        let (error, order) = (
            median_curve(&steps, &seeds, |reading| reading.0),
            median_curve(&steps, &seeds, |reading| reading.1),
        );
        let [(early_error, early_order), (late_error, late_order)] =
            [4, 19].map(|i| (error[i].1, order[i].1));
        let ours = format!(
            "from step 50,000 to 200,000: mean error {early_error:.4} to {late_error:.4}, points {early_order} to {late_order}"
        );
        let (published, holds) = match name {
            "falling" => (
                "the error goes on falling, and the model growing",
                late_error < early_error && late_order > early_order,
            ),
            _ => (
                "the error and the model level off",
                late_error < 1.5 * early_error && late_order < 1.15 * early_order,
            ),
        };
        report.row(format!("KQ's theorems: {name} steps"), published, ours, verdict(holds));
        errors.push((name.into(), error));
        orders.push((name.into(), order));
    }
    figure::draw(
        "kq-theorem-error",
        "KQ-Learning: mean error against Q*",
        ["steps", "mean error"],
        &errors,
    )?;
    figure::draw(
        "kq-theorem-order",
        "KQ-Learning: model order by step size",
        ["steps", "dictionary points"],
        &orders,
    )
}

/// With β = 1 the two-point update squares a noisy δ, which biases Q. z is there to prevent that.
pub fn averaging(runner: &Runner, report: &mut Report) -> Result<()> {
    const SLIP: f64 = 0.3;
    let steps: Vec<usize> = (1..=20).map(|part| 10_000 * part).collect();
    let exact = truth::left_right(0.9, SLIP);
    let mut curves = Vec::new();
    for (name, update, beta) in [
        ("β = 1", "two-point", 1.0),
        ("β = 0.05", "two-point", 0.05),
        ("semi-gradient", "semi-gradient", 1.0),
    ] {
        let method = json!({ "bandwidth": 0.2, "update": update, "alpha": { "kind": "power", "from": 0.04, "power": 0.6, "scale": 20_000 }, "beta": beta, "budget": 1e-6 });
        let mut config =
            evenly(json!({ "kind": "left-right", "slip": SLIP }), "kq", 200_000, method);
        config["method"]["gamma"] = json!(0.9);
        let error = |lab: &qscape::Lab| -> Result<f64> {
            let pairs = (0..3).flat_map(|place| [(place, 0), (place, 1)]);
            pairs
                .map(|(place, action)| {
                    Ok((lab.q(&[place as f64 + 2.0], &[action as f64])? - exact[place][action])
                        .abs()
                        / 6.0)
                })
                .sum()
        };
        let seeds = runner.each(&config, 20, |lab| follow(lab, &steps, error))?;
        curves.push((name.to_string(), median_curve(&steps, &seeds, |&error| error)));
    }
    let [plain, averaged, semi] = [0, 1, 2].map(|i| median(&curves[i].1[15..], |point| point.1));
    let ours = format!(
        "mean error {plain:.3} at β = 1 and {averaged:.3} at β = 0.05; {semi:.3} for the semi-gradient update"
    );
    report.row(
        "Slides: z removes the bias of a noisy δ",
        "no bias with a small β",
        ours,
        if averaged < 2.0 * semi {
            verdict(true)
        } else if averaged < plain {
            "partly: less bias"
        } else {
            verdict(false)
        },
    );
    figure::draw(
        "kq-averaging",
        "Averaging δ on a slippery corridor",
        ["steps", "mean error against Q*"],
        &curves,
    )
}
