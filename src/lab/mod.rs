//! A run: one method on one problem with one seed.

mod bellman;
mod evaluation;
pub mod presets;
mod progress;
pub mod watch;

pub use bellman::BellmanError;
pub use evaluation::Evaluation;
pub use progress::Stats;

use crate::error::{Error, Result};
use crate::method::{self, Learner, Piece};
use crate::model::{Best, Estimate};
use crate::problem::{self, Problem};
use crate::random::{self, MAX_SEED, Random, Stream};
use crate::settings::{Declaration, Form, Range, Value};
use crate::space::{self, Point};
use bellman::Probing;
use evaluation::Trials;
use progress::Progress;
use std::rc::Rc;
use watch::Watch;

/// One run. States and actions are in the problem's own units.
pub struct Lab {
    pub(crate) config: Value,
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) problem: Rc<dyn Problem>,
    pub(crate) learner: Box<dyn Learner>,
    pub(crate) progress: Progress,
    /// Records for the page. Only a lab that is being shown pays for them.
    pub(crate) watch: Option<Watch>,
}

impl Lab {
    /// Starts a run from a configuration in JSON: `{ preset?, seed?, problem?, method? }`.
    pub fn new(config: &str) -> Result<Self> {
        Self::from_value(&Value::parse(config)?)
    }

    pub(crate) fn from_value(config: &Value) -> Result<Self> {
        let mut form = Form::new("", &presets::fill_in(config)?)?;
        form.keep("preset");
        let drawn_seed = if config.get("seed").is_some() { 0 } else { random::fresh_seed()? };
        let seed = form
            .setting("seed", "Seed", "The same seed and settings always give the same run.")
            .number(drawn_seed as f64, Range::whole(0, MAX_SEED))? as u64;
        let problem = form.section("problem", problem::read)?;
        let random = Random::new(seed, Stream::Learning);
        let learner = form.section("method", |form| method::read(form, &problem, random))?;
        let (config, declarations) = form.finish()?;
        Ok(Self {
            config,
            declarations,
            problem,
            progress: Progress::new(learner.phases()),
            learner,
            watch: None,
        })
    }

    /// The configuration in JSON, with every setting spelled out. It repeats the run.
    pub fn config(&self) -> String {
        self.config.to_json()
    }

    /// Takes `steps` steps, or fewer at the end.
    pub fn advance(&mut self, steps: usize) {
        self.work(self.progress.step.saturating_add(steps), || false);
    }

    /// Goes to the end of the run.
    pub fn run(&mut self) {
        self.advance(usize::MAX);
    }

    /// Whether the run has reached its end, or has had to stop.
    pub fn done(&self) -> bool {
        self.progress.is_over()
    }

    /// Works toward step `until`, and pauses, inside a step if need be, once `is_time_up`.
    pub(crate) fn work(&mut self, until: usize, mut is_time_up: impl FnMut() -> bool) {
        /// Collecting a transition is quicker than a look at the clock.
        const COLLECTED_PER_LOOK: usize = 128;
        loop {
            if let Some(watch) = self.watch.as_mut().filter(|watch| watch.is_measuring()) {
                watch.measure(&*self.problem, &*self.learner);
            } else if self.done() || self.progress.step >= until {
                return;
            } else {
                let pieces =
                    if self.progress.activity().changes_q() { 1 } else { COLLECTED_PER_LOOK };
                let until = until.min(self.progress.phase_end());
                for _ in 0..pieces.min(until - self.progress.step) {
                    self.do_piece();
                }
            }
            if is_time_up() {
                return;
            }
        }
    }

    fn do_piece(&mut self) {
        if self.done() {
            return;
        }
        let piece = self.learner.work(&*self.problem);
        let transition = match &piece {
            Ok(Piece::Unfinished) => return,
            Ok(Piece::Transition(transition)) => Some(transition),
            _ => None,
        };
        match &piece {
            Ok(_) => self.progress.count_step(transition),
            Err(stop) => self.progress.stopped = Some(stop.clone()),
        }
        if let Some(watch) = &mut self.watch {
            watch.record(&self.progress, transition);
        }
    }

    /// The current estimate of Q. Input is clamped to the bounds.
    pub fn q(&self, state: &[f64], action: &[f64]) -> Result<f64> {
        self.q_at(&state.into(), &action.into())
    }

    /// The value of the best action at a state.
    pub fn value(&self, state: &[f64]) -> Result<f64> {
        Ok(self.best_at(&state.into())?.value)
    }

    /// The best action at a state.
    pub fn policy(&self, state: &[f64]) -> Result<Vec<f64>> {
        Ok(self.best_at(&state.into())?.action.to_vec())
    }

    /// Plays the greedy policy on fresh episodes. Without a seed they are always the same ones.
    pub fn evaluate(&self, episodes: usize, seed: Option<u64>) -> Result<Evaluation> {
        let seed = seed.map(|seed| ("seed".into(), Value::Number(seed as f64)));
        let options = [("episodes".into(), Value::Number(episodes as f64))].into_iter().chain(seed);
        self.evaluate_with(&Value::Map(options.collect()))
    }

    /// How far Q is from its own targets.
    pub fn bellman_error(&self) -> Result<BellmanError> {
        let mut probing = Probing::new(&*self.problem);
        while !probing.is_finished() {
            probing.probe(&*self.problem, &*self.learner)?;
        }
        Ok(probing.error(&*self.learner))
    }

    /// Counts of what has happened so far.
    pub fn stats(&self) -> Stats {
        self.progress.stats(&*self.learner)
    }

    pub(crate) fn estimate(&self) -> &dyn Estimate {
        self.learner.estimate()
    }

    pub(crate) fn admit_state(&self, state: &Value) -> Result<Point, Error> {
        space::admit("state", &self.problem.shape().state, state)
    }

    pub(crate) fn q_at(&self, state: &Value, action: &Value) -> Result<f64> {
        let state = self.admit_state(state)?;
        Ok(self
            .estimate()
            .q(&state, &space::admit("action", &self.problem.shape().action, action)?))
    }

    pub(crate) fn best_at(&self, state: &Value) -> Result<Best> {
        Ok(self.estimate().best(&self.admit_state(state)?))
    }

    pub(crate) fn evaluate_with(&self, options: &Value) -> Result<Evaluation> {
        let mut trials = Trials::read(options)?;
        while !trials.is_finished() {
            trials.play_step(&*self.problem, self.estimate())?;
        }
        Ok(trials.evaluation())
    }
}
