//! Carden's table 4.1, and the open questions of §5.1 about exploration.

use crate::report::{Report, ratio_verdict, verdict};
use crate::runs::{Arrivals, Finish, Runner, finish, follow, median, median_curve};
use crate::{Result, figure};
use serde_json::json;
use std::time::Instant;

/// Goals in a million transitions, all seeds pooled.
fn goal_rate<'a>(runs: impl Iterator<Item = &'a Finish> + Clone) -> f64 {
    1e6 * runs.clone().map(|run| run.stats.goals as f64).sum::<f64>()
        / runs.map(|run| run.stats.transitions as f64).sum::<f64>()
}

pub fn table_4_1(runner: &Runner, report: &mut Report) -> Result<()> {
    let (mut curves, mut rates, mut speeds) = (Vec::new(), Vec::new(), Vec::new());
    for (name, preset, transitions, published) in [
        ("random", "rocket-random-paper", 12_935_738, 6.0),
        ("APL", "rocket-apl-paper", 2_899_852, 237.0),
    ] {
        let steps: Vec<usize> = (0..=40).map(|part| transitions * part / 40).collect();
        let runs = runner.each(&json!({ "preset": preset }), 20, |lab| {
            let started = Instant::now();
            Ok((
                follow(lab, &steps, |lab| {
                    Ok((started.elapsed().as_secs_f64(), lab.stats().goals as f64))
                })?,
                finish(lab)?,
            ))
        })?;
        let (histories, runs): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
        let (times, goals) = (
            median_curve(&steps, &histories, |point| point.0),
            median_curve(&steps, &histories, |point| point.1),
        );
        let rate = goal_rate(runs.iter());
        let mean = rate * transitions as f64 / 1e6;
        report.row(
            format!("Table 4.1: docks in {transitions} transitions, {name}"),
            published,
            format!("{mean:.1} on average"),
            ratio_verdict(mean, published),
        );
        rates.push(rate);
        speeds.push(transitions as f64 / times[40].1);
        curves.push((
            name.into(),
            times.iter().zip(goals).map(|(time, goals)| (time.1, goals.1)).collect(),
        ));
    }
    let (gain, speed) = (rates[1] / rates[0], speeds[1] / speeds[0]);
    report.row(
        "Table 4.1: docks a transition, APL over random",
        "176 times",
        format!("{gain:.0} times"),
        ratio_verdict(gain, 176.0),
    );
    report.row(
        "Table 4.1: transitions a second, APL over random",
        "0.22",
        format!("{speed:.2}"),
        ratio_verdict(speed, 0.22),
    );
    let apl: &Vec<(f64, f64)> = &curves[1].1;
    let (early, late) = (apl[20].1, apl[40].1 - apl[20].1);
    report.row(
        "Figure 4.11: APL's docks come ever faster",
        "yes",
        format!("{early:.0} in the first half, {late:.0} in the second"),
        verdict(late > early),
    );
    figure::draw("apl-goals", "Figure 4.11: docks against time", ["seconds", "docks"], &curves)
}

pub fn extensions(runner: &Runner, report: &mut Report) -> Result<()> {
    let explore = |data| {
        runner.finish(&json!({ "preset": "rocket-apl-paper", "method": { "data": data } }), 20)
    };
    let docks = |runs: &[Finish]| {
        runs.iter().map(|run| run.stats.goals as f64).sum::<f64>() / runs.len() as f64
    };
    let plain = docks(&explore(json!({}))?);
    for (name, setting) in [
        ("marking stagnation", "stagnation"),
        ("marking loops", "loops"),
        ("quasi-random actions", "quasiRandom"),
    ] {
        let runs = explore(json!({ setting: true }))?;
        let stuck = runs.iter().filter(|run| run.stats.stopped.is_some()).count();
        let ours = format!(
            "{:.0} docks on average, against {plain:.0}; {stuck} of 20 seeds wall in the start",
            docks(&runs)
        );
        report.row(
            format!("§5.1: APL with {name}"),
            "expected to help",
            ours,
            match (docks(&runs) > plain, stuck) {
                (true, 1..) => "partly: it can get stuck",
                (helps, _) => verdict(helps),
            },
        );
    }
    Ok(())
}

pub fn against_growing_batch(runner: &Runner, report: &mut Report) -> Result<()> {
    let fit = |method| runner.finish(&json!({ "preset": "rocket-trees", "method": method }), 10);
    let growing = fit(
        json!({ "iterations": 100, "explore": 0.1, "data": { "source": "growing-batch", "transitions": 300_000, "timeLimited": true } }),
    )?;
    let (few, many) = (fit(json!({ "data": { "transitions": 300_000 } }))?, fit(json!({}))?);
    let [growing_arrivals, few_arrivals, many_arrivals] = [&growing, &few, &many].map(Arrivals::of);
    let ours = format!("Growing batch: {growing_arrivals}. APL: {few_arrivals}");
    report.row(
        "§5.1: does APL beat growing batch, on 300,000 transitions each?",
        "open",
        ours,
        answer(few_arrivals.count > growing_arrivals.count),
    );
    let time = median(&many, |run| run.seconds) / median(&growing, |run| run.seconds);
    let ours = format!(
        "APL on 2.9 million: {many_arrivals}, in {time:.2} of the time of that growing batch"
    );
    report.row(
        "§5.1: does APL beat growing batch in time?",
        "open",
        ours,
        answer(time < 1.0 && many_arrivals.count + 1 >= growing_arrivals.count),
    );
    Ok(())
}

fn answer(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}
