//! Readings taken at fixed steps of a run: returns, Bellman error and model size.

use crate::error::Result;
use crate::lab::evaluation::{DEFAULT_EPISODES, DEFAULT_SEED, Evaluation, Trials};
use crate::lab::progress::Progress;
use crate::method::{Activity, Learner};
use crate::model::Estimate;
use crate::problem::{Problem, Transition};
use crate::random::{Halton, Random, Stream};

const READINGS_PER_PHASE: usize = 40;
const PROBES: usize = 200;
/// Every reading plays the same episodes: as many as fit in about this many steps.
const TRIAL_STEPS: usize = 3000;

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
    /// The final test. It has more episodes than a reading, and waits for the last of those.
    exam: Option<Trials>,
    running_return: f64,
    finished_returns: (f64, usize),
}

impl Curves {
    pub fn new(problem: &dyn Problem, progress: &Progress) -> Result<Self> {
        let mut random = Random::new(DEFAULT_SEED, Stream::Drawing);
        let mut sequence = Halton::new(problem.shape().variables().len(), &mut random);
        let probes = (0..PROBES).map(|_| Transition::sample(problem, &mut sequence, &mut random));
        let mut curves = Self {
            readings: Vec::new(),
            verdict: None,
            probes: probes.collect::<Result<_>>()?,
            trial_episodes: (TRIAL_STEPS / problem.shape().time_limit).clamp(1, DEFAULT_EPISODES),
            next_reading: next_reading(progress),
            measurement: None,
            exam: None,
            running_return: 0.0,
            finished_returns: (0.0, 0),
        };
        curves.begin_reading(progress);
        Ok(curves)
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
        let (ending, before) = progress.locate(progress.step.saturating_sub(1));
        let (sum, episodes) = std::mem::take(&mut self.finished_returns);
        let activity = progress.phases[ending].activity;
        let has_episodes = episodes > 0 && activity != Activity::Sampling;
        let mut reading = Reading {
            phase: ending,
            step: (before + 1).min(progress.step),
            exploring_return: has_episodes.then(|| sum / episodes as f64),
            ..Reading::default()
        };
        if !activity.changes_q() {
            self.readings.push(reading);
            if !progress.activity().changes_q() {
                return;
            }
            // Fitting is about to start, and its curves start from Q = 0.
            reading = Reading { phase: ending + 1, ..Reading::default() };
        }
        let trials = Trials::new(self.trial_episodes, DEFAULT_SEED);
        self.measurement = Some(Measurement { reading, trials, probed: 0, squared_errors: 0.0 });
        self.exam = progress.is_over().then(|| Trials::new(DEFAULT_EPISODES, DEFAULT_SEED));
    }

    pub fn is_measuring(&self) -> bool {
        self.measurement.is_some() || self.exam.is_some()
    }

    /// Does one small piece of the reading that is due.
    pub fn measure(&mut self, problem: &dyn Problem, learner: &dyn Learner) {
        let estimate = learner.estimate();
        let Some(mut due) = self.measurement.take() else { return self.examine(problem, estimate) };
        if let Some(probe) = self.probes.get(due.probed) {
            let future =
                if probe.outcome.terminal { 0.0 } else { estimate.best(&probe.outcome.next).value };
            let error = learner.reward(probe) + learner.gamma() * future
                - estimate.q(&probe.state, &probe.action);
            due.squared_errors += error * error;
            due.probed += 1;
            self.measurement = Some(due);
        } else if !due.trials.is_finished() {
            // A problem that fails here costs this reading. The run learns of it by itself.
            self.measurement = due.trials.play_step(problem, estimate).is_ok().then_some(due);
        } else {
            self.readings.push(Reading {
                greedy_return: Some(due.trials.evaluation().mean_return),
                bellman_error: Some((due.squared_errors / PROBES as f64).sqrt()),
                model_size: Some(estimate.size() as f64),
                ..due.reading
            });
        }
    }

    fn examine(&mut self, problem: &dyn Problem, estimate: &dyn Estimate) {
        let Some(mut exam) = self.exam.take() else { return };
        if exam.is_finished() {
            self.verdict = Some(exam.evaluation());
        } else if exam.play_step(problem, estimate).is_ok() {
            self.exam = Some(exam);
        }
    }
}

fn next_reading(progress: &Progress) -> usize {
    let phase = progress.phases[progress.locate(progress.step).0];
    (progress.step + phase.steps.div_ceil(READINGS_PER_PHASE)).min(progress.phase_end())
}
