//! Whether each tuned preset reaches its target, over 20 seeds.

use crate::report::{Report, verdict};
use crate::runs::{Arrivals, Finish, Runner, finish, median};
use crate::{Result, truth};
use qscape::Lab;
use serde_json::json;

const SEEDS: u64 = 20;

/// Gives what came out, and whether that meets the target.
type Judge = fn(&[(Finish, f64)]) -> (String, bool);

pub struct Target {
    pub preset: &'static str,
    wording: &'static str,
    /// The distance from an exact answer, where there is one.
    error: fn(&Lab) -> Result<f64>,
    judge: Judge,
}

pub const TARGETS: [Target; 9] = [
    Target::of(
        "mountain-car-kq",
        "return ≥ 90 on 19 seeds; medians: return ≥ 95, points ≤ 55",
        |runs| {
            let solved = runs.iter().filter(|run| run.0.score.mean_return >= 90.0).count();
            let (score, points) = (
                median(runs, |run| run.0.score.mean_return),
                median(runs, |run| run.0.stats.model_size as f64),
            );
            (
                format!("≥ 90 on {solved} seeds; return {score:.1}, {points} points"),
                solved >= 19 && score >= 95.0 && points <= 55.0,
            )
        },
    ),
    Target::of("cart-pendulum-trees", "median seed balances 97% of trials", |runs| {
        let balanced = median(runs, |run| 100.0 * run.0.score.success_rate);
        (format!("{balanced:.1}%"), balanced >= 97.0)
    }),
    Target::of("rocket-trees", "docks on 18 seeds, median ≤ 15 steps", |runs| {
        arrives(runs, 18, 15.0)
    }),
    Target {
        error: maze_error,
        ..Target::of(
            "maze-tabular",
            "the best policy, and V(start) within 0.05, on every seed",
            |runs| is_close(runs, 0.05, 20),
        )
    },
    Target {
        error: left_right_error,
        ..Target::of("left-right-tabular", "the same", |runs| is_close(runs, 0.05, 20))
    },
    Target {
        error: |lab| truth::Line::new(0.9, 0.0).policy_error(lab),
        ..Target::of("line-nw", "mean policy error within 0.06 on 19 seeds", |runs| {
            is_close(runs, 0.06, 19)
        })
    },
    Target::of("hill-car-nw", "goal on every seed, median ≤ 21 steps", |runs| {
        arrives(runs, 20, 21.0)
    }),
    Target::of("hill-car-trees", "goal on 19 seeds, median ≤ 21 steps", |runs| {
        arrives(runs, 19, 21.0)
    }),
    Target::of("swing-up-kq", "median return ≥ −170", |runs| {
        let score = median(runs, |run| run.0.score.mean_return);
        (format!("−{:.1}", -score), score >= -170.0)
    }),
];

impl Target {
    const fn of(preset: &'static str, wording: &'static str, judge: Judge) -> Self {
        Self { preset, wording, error: |_| Ok(0.0), judge }
    }

    pub fn check(&self, runner: &Runner, report: &mut Report) -> Result<()> {
        let runs = runner.each(&json!({ "preset": self.preset }), SEEDS, |lab| {
            Ok((finish(lab)?, (self.error)(lab)?))
        })?;
        let (ours, holds) = (self.judge)(&runs);
        report.row(format!("`{}`", self.preset), self.wording, ours, verdict(holds));
        Ok(())
    }
}

fn arrives(runs: &[(Finish, f64)], seeds: usize, steps: f64) -> (String, bool) {
    let arrivals = Arrivals::of(runs.iter().map(|run| &run.0));
    (arrivals.to_string(), arrivals.count >= seeds && arrivals.steps <= steps)
}

fn is_close(runs: &[(Finish, f64)], tolerance: f64, seeds: usize) -> (String, bool) {
    let count = runs.iter().filter(|run| run.1 <= tolerance).count();
    let worst = runs.iter().map(|run| run.1).fold(0.0, f64::max);
    (format!("on {count} seeds; the worst is off by {worst:.3}"), count >= seeds)
}

/// Infinite if the policy is not the best one, which takes 9 steps and meets no trap.
fn maze_error(lab: &Lab) -> Result<f64> {
    let score = lab.evaluate(1, None)?;
    let is_best = score.mean_return == 5.0 && score.mean_steps == 9.0;
    Ok(if is_best { (lab.value(&[0.0, 2.0])? - 5.0 * 0.9f64.powi(8)).abs() } else { f64::INFINITY })
}

fn left_right_error(lab: &Lab) -> Result<f64> {
    let is_best =
        [lab.policy(&[2.0])?, lab.policy(&[3.0])?, lab.policy(&[4.0])?].concat() == [1.0; 3];
    Ok(if is_best {
        (lab.value(&[3.0])? - truth::left_right(0.9, 0.1)[1][1]).abs()
    } else {
        f64::INFINITY
    })
}
