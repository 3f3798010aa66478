//! Readings taken at fixed steps of a run: returns, Bellman error and model size.

use crate::error::Result;
use crate::lab::evaluation::{DEFAULT_EPISODES, DEFAULT_SEED, Evaluation, Trials};
use crate::lab::progress::Progress;
use crate::method::{Activity, Learner};
use crate::problem::{Problem, Transition};
use crate::random::{Halton, Random, Stream};

const READINGS_PER_PHASE: usize = 60;
const PROBES: usize = 256;
/// A reading in mid-run plays as many episodes as fit in about this many steps.
const TRIAL_STEPS: usize = 2000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub phase: usize,
    /// Counted from the start of its phase.
    pub step: usize,
    /// The mean return of the learner's own episodes since the last reading.
    pub exploring_return: Option<f64>,
    pub greedy_return: Option<f64>,
    /// The root mean square of δ over the probes.
    pub bellman_error: Option<f64>,
    pub model_size: Option<f64>,
}

/// A reading whose greedy episodes and probes are still being worked through.
struct Measurement {
    reading: Reading,
    is_final: bool,
    trials: Trials,
    probed: usize,
    squared_errors: f64,
}

pub struct Curves {
    pub readings: Vec<Reading>,
    /// The final policy's score, once the run is over.
    pub verdict: Option<Evaluation>,
    /// The fixed transitions on which the Bellman error is measured.
    probes: Vec<Transition>,
    trial_episodes: usize,
    next_reading: usize,
    measurement: Option<Measurement>,
    running_return: f64,
    finished_returns: (f64, usize),
}

impl Curves {
    pub fn new(problem: &dyn Problem, progress: &Progress) -> Result<Self> {
        let mut random = Random::new(DEFAULT_SEED, Stream::Drawing);
        let mut sequence = Halton::new(problem.shape().variables().len(), &mut random);
        let probes = (0..PROBES).map(|_| Transition::sample(problem, &mut sequence, &mut random));
        Ok(Self {
            readings: Vec::new(),
            verdict: None,
            probes: probes.collect::<Result<_>>()?,
            trial_episodes: (TRIAL_STEPS / problem.shape().time_limit).clamp(1, DEFAULT_EPISODES),
            next_reading: next_reading(progress),
            measurement: None,
            running_return: 0.0,
            finished_returns: (0.0, 0),
        })
    }

    pub fn record(&mut self, progress: &Progress, transition: Option<&Transition>) {
        if let Some(transition) = transition {
            self.running_return += transition.outcome.reward;
            if transition.is_last {
                self.finished_returns.0 += std::mem::take(&mut self.running_return);
                self.finished_returns.1 += 1;
            }
        }
        if progress.step >= self.next_reading || progress.is_over() {
            self.next_reading = next_reading(progress);
            self.begin_reading(progress);
        }
    }

    fn begin_reading(&mut self, progress: &Progress) {
        let (phase, before) = progress.locate(progress.step.saturating_sub(1));
        let activity = progress.phases[phase].activity;
        let (sum, episodes) = std::mem::take(&mut self.finished_returns);
        let has_episodes = episodes > 0 && activity != Activity::Sampling;
        let reading = Reading {
            phase,
            step: (before + 1).min(progress.step),
            exploring_return: has_episodes.then(|| sum / episodes as f64),
            ..Reading::default()
        };
        if !activity.changes_q() {
            return self.readings.push(reading);
        }
        let is_final = progress.is_over();
        let trials = Trials::new(if is_final { DEFAULT_EPISODES } else { self.trial_episodes }, DEFAULT_SEED);
        self.measurement = Some(Measurement { reading, is_final, trials, probed: 0, squared_errors: 0.0 });
    }

    pub fn is_measuring(&self) -> bool {
        self.measurement.is_some()
    }

    /// Does one small piece of the reading that is due.
    pub fn measure(&mut self, problem: &dyn Problem, learner: &dyn Learner) {
        let Some(mut due) = self.measurement.take() else { return };
        let estimate = learner.estimate();
        if let Some(probe) = self.probes.get(due.probed) {
            let future = if probe.outcome.terminal { 0.0 } else { estimate.best(&probe.outcome.next).value };
            let error = learner.reward(probe) + learner.gamma() * future - estimate.q(&probe.state, &probe.action);
            due.squared_errors += error * error;
            due.probed += 1;
            self.measurement = Some(due);
        } else if !due.trials.is_finished() {
            // A problem that fails here costs this reading. The run learns of it by itself.
            self.measurement = due.trials.play_step(problem, estimate).is_ok().then_some(due);
        } else {
            let evaluation = due.trials.evaluation();
            self.verdict = due.is_final.then_some(evaluation);
            self.readings.push(Reading {
                greedy_return: Some(evaluation.mean_return),
                bellman_error: Some((due.squared_errors / PROBES as f64).sqrt()),
                model_size: Some(estimate.size() as f64),
                ..due.reading
            });
        }
    }
}

fn next_reading(progress: &Progress) -> usize {
    let phase = progress.phases[progress.locate(progress.step).0];
    (progress.step + phase.steps.div_ceil(READINGS_PER_PHASE)).min(progress.phase_end())
}
