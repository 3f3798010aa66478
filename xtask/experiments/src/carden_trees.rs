//! Carden's chapter 3: tables 3.1 to 3.4, and the open question of which tree suits which problem.

use crate::carden_kernel::is_near_optimal;
use crate::report::{Report, ratio_verdict, verdict};
use crate::runs::{Arrivals, Runner, finish, median, path};
use crate::{Result, figure, truth};
use serde_json::{Value, json};

/// Shape, split, leaf and the seconds of table 3.3.
const VARIANTS: [(&str, &str, &str, f64); 14] = [
    ("reg", "min-sse", "node-middle", 36.82),
    ("reg", "min-sse", "best-observed", 22.22),
    ("reg", "min-sse", "linear", 1491.18),
    ("reg", "min-sse", "kernel", 659.45),
    ("reg", "kd-median", "node-middle", 18.66),
    ("reg", "kd-median", "best-observed", 23.76),
    ("reg", "kd-median", "linear", 2087.58),
    ("reg", "kd-median", "kernel", 1156.72),
    ("rl", "min-sse", "best-observed", 22.44),
    ("rl", "min-sse", "linear", 1367.67),
    ("rl", "min-sse", "kernel", 536.83),
    ("rl", "kd-median", "best-observed", 20.44),
    ("rl", "kd-median", "linear", 1736.95),
    ("rl", "kd-median", "kernel", 113.39),
];

pub fn table_3_1(runner: &Runner, report: &mut Report) -> Result<()> {
    let trees = runner.finish(&json!({ "preset": "hill-car-trees-paper" }), 20)?;
    let arrivals = Arrivals::of(&trees);
    report.row(
        "Table 3.1: a tree on the hill car",
        "much like the kernel's policy",
        &arrivals,
        verdict(is_near_optimal(&arrivals)),
    );
    let kernel = runner.finish(&json!({ "preset": "hill-car-nw-paper" }), 10)?;
    let gain = median(&kernel, |run| run.seconds) / median(&trees, |run| run.seconds);
    let published = 858.0 / 36.82;
    report.row(
        "§3.5.1: the tree against the kernel, in time",
        format!("{published:.0} times faster, on 6 cores"),
        format!("{gain:.1} times faster, on 1"),
        format!("{}, per core", ratio_verdict(gain, published / 6.0)),
    );
    Ok(())
}

pub fn table_3_4(runner: &Runner, report: &mut Report) -> Result<()> {
    let config = json!({ "preset": "cart-pendulum-trees-paper" });
    let runs = runner.finish(&config, 20)?;
    let balanced = median(&runs, |run| run.score.success_rate);
    let all_ten =
        runs.iter().map(|run| run.score.success_rate.powi(10)).sum::<f64>() / runs.len() as f64;
    let ours = format!(
        "{:.1}% of 1,000 trials; all of 10 with a chance of {:.0}%",
        100.0 * balanced,
        100.0 * all_ten
    );
    report.row(
        "Table 3.4: a tree on the pendulum",
        "balances in 10 trials of 10",
        ours,
        if all_ten >= 0.9 {
            "holds"
        } else if all_ten >= 0.05 {
            "holds, with luck"
        } else {
            verdict(false)
        },
    );
    let nodes = median(&runs, |run| run.stats.model_size as f64);
    report.row(
        "§4.3: the nodes of that tree",
        "12547",
        format!("{nodes:.0}"),
        verdict((nodes / 12547.0 - 1.0).abs() < 0.1),
    );

    let trials = runner.each(&config, 1, |lab| {
        lab.run();
        let start = |trial: u32| {
            vec![0.08 * (f64::from(trial) - 4.5), 0.33 * (f64::from(3 * trial % 10) - 4.5)]
        };
        let curve = |trial| {
            Ok((
                String::new(),
                path(lab, start(trial), 100)?
                    .iter()
                    .map(|(state, _)| (state[0], state[1]))
                    .collect(),
            ))
        };
        (0..10).map(curve).collect::<Result<Vec<_>>>()
    })?;
    figure::draw(
        "pendulum-trials",
        "Figure 3.8: ten trials",
        ["angle", "angular velocity"],
        &trials[0],
    )
}

struct Showing {
    name: String,
    car: Arrivals,
    balanced: f64,
    policy_error: f64,
}

pub fn table_3_3(runner: &Runner, report: &mut Report) -> Result<()> {
    let (mut showings, mut first_time) = (Vec::new(), None);
    for (shape, split, leaf, published) in VARIANTS {
        let is_constant = leaf.contains('-');
        let tree = json!({
            "shape": shape, "split": split, "minLeaf": 5, "minParent": 10, "purity": 1e-7, "bandwidth": 0.1,
            "leaf": if is_constant { "constant" } else { leaf },
            "action": if is_constant { leaf } else { "best-observed" },
        });
        let on = |problem: Value, gamma: f64| {
            let method = json!({ "kind": "fitted-q", "gamma": gamma, "iterations": 20, "data": { "transitions": 20_000 }, "tree": tree, "ensemble": 1, "centring": 0 });
            json!({ "problem": problem, "method": method })
        };
        let cars = runner.finish(&on(json!({ "kind": "hill-car", "dt": 0.3 }), 0.8), 10)?;
        let pendulums = runner.finish(&on(json!({ "kind": "cart-pendulum" }), 0.9), 5)?;
        let lines = runner.each(&on(json!({ "kind": "line" }), 0.9), 3, |lab| {
            finish(lab).and_then(|_| truth::Line::new(0.9, 0.0).policy_error(lab))
        })?;

        let seconds = median(&cars, |run| run.seconds);
        let (time, published) =
            (seconds / *first_time.get_or_insert(seconds), published / VARIANTS[0].3);
        let showing = Showing {
            name: format!("{shape}, {split}, {leaf}"),
            car: Arrivals::of(&cars),
            balanced: 100.0 * median(&pendulums, |run| run.score.success_rate),
            policy_error: median(lines, |error| error),
        };
        let Showing { name, car, balanced, policy_error } = &showing;
        let ours = format!(
            "time {time:.1}. Car: {car}. Pendulum: {balanced:.0}%. Line: {policy_error:.2}"
        );
        report.row(
            format!("Tables 3.2–3.3: {name}"),
            format!("time {published:.1}"),
            ours,
            if showings.is_empty() { "the unit" } else { ratio_verdict(time, published) },
        );
        showings.push(showing);
    }
    let best = |cost: fn(&Showing) -> f64| {
        showings.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or("", |best| &best.name)
    };
    let car = best(|showing| 1000.0 * (1.0 - showing.car.share()) + showing.car.steps.min(500.0));
    let ours = format!(
        "Car: {car}. Pendulum: {}. Line: {}",
        best(|showing| -showing.balanced),
        best(|showing| showing.policy_error)
    );
    report.row("§5.1: which tree suits which problem?", "open", ours, "answered");
    Ok(())
}
