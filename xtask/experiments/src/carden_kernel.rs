//! Carden's §2.5.3: Nadaraya–Watson Q-learning on the hill car.

use crate::report::{Report, verdict};
use crate::runs::{Arrivals, Runner, follow, median, median_curve, path};
use crate::{Result, figure};
use serde_json::json;
use std::time::Instant;

/// With a time step of 0.3 s.
pub const SHORTEST_RUN: f64 = 7.0;

/// Nine seeds in ten arrive, within half as many steps again as the shortest run takes.
pub fn is_near_optimal(arrivals: &Arrivals) -> bool {
    arrivals.share() >= 0.9 && arrivals.steps <= 1.5 * SHORTEST_RUN
}

pub fn results(runner: &Runner, report: &mut Report) -> Result<()> {
    let with = |method| {
        runner
            .finish(&json!({ "preset": "hill-car-nw-paper", "method": method }), 20)
            .map(|runs| Arrivals::of(&runs))
    };
    let printed = with(json!({}))?;
    report.row(
        "§2.5.3: kernel smoothing on the hill car",
        "near-optimal",
        format!("{printed} (the shortest takes {SHORTEST_RUN})"),
        verdict(is_near_optimal(&printed)),
    );
    let acting = with(json!({ "policyBandwidth": 0.07 }))?;
    report.row(
        "§2.5.3: acting with a bandwidth of 0.07",
        "better than 0.2",
        &acting,
        verdict(acting.count >= printed.count && acting.steps < printed.steps),
    );
    let learning = with(json!({ "bandwidth": 0.07 }))?;
    report.row(
        "§2.5.3: learning with a bandwidth of 0.07",
        "worse than 0.2",
        &learning,
        verdict(learning.count < printed.count || learning.steps > printed.steps),
    );

    let steps: Vec<usize> = (1..=25).map(|thousands| 1000 * thousands).collect();
    let long_run = json!({ "preset": "hill-car-nw-paper", "method": { "steps": 25_000 } });
    let times = runner.each(&long_run, 4, |lab| {
        let started = Instant::now();
        follow(lab, &steps, |_| Ok(started.elapsed().as_secs_f64()))
    })?;
    let slowing = median(&times, |times| (times[24] - times[19]) / (times[9] - times[4]));
    report.row(
        "Figure 2.7: time for a step, as cards pile up",
        "grows",
        format!("{slowing:.1} times as long at 22,500 cards as at 7,500"),
        verdict(slowing > 1.0),
    );
    figure::draw(
        "kernel-time",
        "Figure 2.7: the cost of keeping every card",
        ["steps", "seconds"],
        &[(String::new(), median_curve(&steps, &times, |&time| time))],
    )
}

/// Figures 2.4, 2.5 and 3.6, from the first seed.
pub fn policies(runner: &Runner, _: &mut Report) -> Result<()> {
    let (mut states, mut actions) = (Vec::new(), Vec::new());
    for (name, preset) in
        [("kernel smoothing", "hill-car-nw-paper"), ("tree", "hill-car-trees-paper")]
    {
        let paths = runner.each(&json!({ "preset": preset }), 1, |lab| {
            lab.run();
            path(lab, vec![-0.5, 0.0], 50)
        })?;
        states
            .push((name.into(), paths[0].iter().map(|(state, _)| (state[0], state[1])).collect()));
        let held = |(step, &(_, force)): (usize, &(_, f64))| {
            [(step as f64, force), (step as f64 + 1.0, force)]
        };
        actions.push((
            name.into(),
            paths[0][..paths[0].len() - 1].iter().enumerate().flat_map(held).collect(),
        ));
    }
    figure::draw(
        "hill-car-path",
        "Figure 2.4: the final policy's path",
        ["position", "velocity"],
        &states,
    )?;
    figure::draw(
        "hill-car-actions",
        "Figures 2.5 and 3.6: its actions",
        ["step", "force"],
        &actions,
    )
}
