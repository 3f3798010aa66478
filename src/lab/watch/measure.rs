//! The quantities that can be charted from a run's readings.

use super::curves::Reading;
use crate::lab::episodes::Episodes;
use crate::method::Activity;
use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    Return,
    BellmanError,
    NormalisedError,
    ModelSize,
    TrueError,
    /// The largest size of Q at the probes.
    LargestQ,
}

impl Measure {
    pub fn changes_in(self, activity: Activity) -> bool {
        activity.changes_q() || (activity == Activity::Exploring && self == Self::Return)
    }

    /// For Q and its greedy policy, against the steps of one activity.
    pub fn of_policy(self, readings: &[Reading], activity: Activity) -> Vec<(f64, f64)> {
        series(readings, activity, |reading| self.of(reading))
    }

    fn of(self, reading: &Reading) -> Option<f64> {
        match self {
            Self::Return => reading.greedy_return,
            Self::BellmanError => reading.bellman_error.map(|error| error.root_mean_square),
            Self::NormalisedError => reading.bellman_error.and_then(|error| error.normalised),
            Self::ModelSize => reading.model_size,
            Self::TrueError => reading.true_error,
            Self::LargestQ => reading.answers.iter().map(|q| q.abs()).reduce(f64::max),
        }
    }

    /// The same, against the learner's own episodes.
    pub fn by_episode(self, readings: &[Reading]) -> Vec<(f64, f64)> {
        readings.iter().filter_map(|it| Some((it.episodes as f64, self.of(it)?))).collect()
    }

    /// The return of each episode, or of evenly spaced ones where they are too many to draw.
    pub fn of_episodes(self, episodes: &Episodes) -> Vec<(f64, f64)> {
        let latest = if self == Self::Return { episodes.latest() } else { Vec::new() };
        let numbers = (episodes.count - latest.len() + 1..).map(|number| number as f64);
        let returns = numbers.zip(latest.iter().map(|episode| episode.total_reward));
        returns.step_by(latest.len().div_ceil(500).max(1)).collect()
    }

    /// For the learner's own episodes, which have only a return.
    pub fn of_exploring(self, readings: &[Reading], activity: Activity) -> Vec<(f64, f64)> {
        series(readings, activity, |reading| {
            reading.exploring_return.filter(|_| self == Self::Return)
        })
    }
}

fn series(
    readings: &[Reading],
    activity: Activity,
    value: impl Fn(&Reading) -> Option<f64>,
) -> Vec<(f64, f64)> {
    let taken = readings.iter().filter(|reading| reading.activity == activity);
    taken.filter_map(|reading| Some((reading.step as f64, value(reading)?))).collect()
}
