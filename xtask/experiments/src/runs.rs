//! Runs one configuration on many seeds, on all cores, and sums up the results.

use crate::Result;
use indicatif::{ProgressBar, ProgressStyle};
use qscape::{Evaluation, Lab, Simulator, Stats};
use rayon::prelude::*;
use serde_json::Value;
use std::time::Instant;

pub struct Runner {
    bar: ProgressBar,
    first_seed: u64,
}

/// A finished run, and its final greedy policy on 1,000 episodes.
pub struct Finish {
    pub score: Evaluation,
    pub stats: Stats,
    pub seconds: f64,
}

impl Runner {
    /// The first seed is the program's argument, or 1.
    pub fn new(parts: usize) -> Result<Self> {
        let style = ProgressStyle::with_template("{elapsed_precise} {bar:30} {pos}/{len} {msg}")?;
        let first_seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
        Ok(Self { bar: ProgressBar::new(parts as u64).with_style(style), first_seed })
    }

    pub fn part<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        self.bar.set_message(name.to_string());
        if self.bar.is_hidden() {
            eprintln!("{:4} s  {name}", self.bar.elapsed().as_secs());
        }
        let result = work();
        self.bar.inc(1);
        result
    }

    pub fn each<T: Send>(
        &self,
        config: &Value,
        seeds: u64,
        study: impl Fn(&mut Lab) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let run = |seed: u64| {
            let mut config = config.clone();
            config["seed"] = seed.into();
            self.bar.tick();
            study(&mut Lab::new(&config.to_string())?)
        };
        (self.first_seed..self.first_seed + seeds).into_par_iter().map(run).collect()
    }

    pub fn finish(&self, config: &Value, seeds: u64) -> Result<Vec<Finish>> {
        self.each(config, seeds, finish)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

pub fn finish(lab: &mut Lab) -> Result<Finish> {
    let started = Instant::now();
    lab.run();
    let seconds = started.elapsed().as_secs_f64();
    Ok(Finish { score: lab.evaluate(1000, None)?, stats: lab.stats(), seconds })
}

/// Measures a lab at each of a rising list of steps.
pub fn follow<T>(
    lab: &mut Lab,
    steps: &[usize],
    measure: impl Fn(&Lab) -> Result<T>,
) -> Result<Vec<T>> {
    let at = |&step: &usize| {
        lab.advance(step - lab.stats().step);
        measure(lab)
    };
    steps.iter().map(at).collect()
}

/// The states and the first action variable along one greedy episode of a problem without noise.
pub fn path(lab: &Lab, mut state: Vec<f64>, longest: usize) -> Result<Vec<(Vec<f64>, f64)>> {
    let config: Value = serde_json::from_str(&lab.config())?;
    let problem = Simulator::new(&config["problem"].to_string())?;
    let mut path = Vec::new();
    while path.len() < longest {
        let action = lab.policy(&state)?;
        let step = problem.step(&state, &action, || 0.5)?;
        path.push((std::mem::replace(&mut state, step.next), action[0]));
        if step.terminal {
            path.push((state, action[0]));
            break;
        }
    }
    Ok(path)
}

/// NaN if there is nothing to measure.
pub fn median<T>(items: impl IntoIterator<Item = T>, measure: impl Fn(T) -> f64) -> f64 {
    let mut values: Vec<f64> = items.into_iter().map(measure).collect();
    values.sort_by(f64::total_cmp);
    match values.len() {
        0 => f64::NAN,
        count => 0.5 * (values[(count - 1) / 2] + values[count / 2]),
    }
}

/// The median over seeds, at each step that they were followed to.
pub fn median_curve<T>(
    steps: &[usize],
    seeds: &[Vec<T>],
    measure: impl Fn(&T) -> f64,
) -> Vec<(f64, f64)> {
    steps
        .iter()
        .enumerate()
        .map(|(i, &step)| (step as f64, median(seeds, |seed| measure(&seed[i]))))
        .collect()
}

/// How many seeds' policies reach the goal, and in how many steps.
pub struct Arrivals {
    pub count: usize,
    pub seeds: usize,
    pub steps: f64,
}

impl Arrivals {
    pub fn of<'a>(runs: impl IntoIterator<Item = &'a Finish>) -> Self {
        let (arrived, lost): (Vec<&Finish>, Vec<&Finish>) =
            runs.into_iter().partition(|run| run.score.success_rate == 1.0);
        Self {
            count: arrived.len(),
            seeds: arrived.len() + lost.len(),
            steps: median(arrived, |run| run.score.mean_steps),
        }
    }

    pub fn share(&self) -> f64 {
        self.count as f64 / self.seeds as f64
    }
}

impl std::fmt::Display for Arrivals {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "goal on {} of {} seeds", self.count, self.seeds)?;
        if self.count > 0 { write!(out, ", median {} steps", self.steps) } else { Ok(()) }
    }
}
