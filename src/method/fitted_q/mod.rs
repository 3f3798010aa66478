//! Fitted Q-iteration (Carden, algorithm 2): collect a batch of transitions, then again and
//! again work out their targets from the last tree and grow a new tree to fit them.

mod batch;
mod collector;

use super::{Activity, Learner, Phase, Piece, read_candidates, read_gamma};
use crate::error::{Result, Stop};
use crate::model::tree::{Ensemble, Grower, Rules};
use crate::model::{Estimate, PenaltyTree};
use crate::problem::{Problem, Shape, Transition};
use crate::random::Random;
use crate::settings::{Form, Range};
use crate::space::{Grid, Variable};
use batch::Batch;
use collector::Collector;

/// How much one piece of work takes on. Either is done in well under a millisecond.
const TARGETS_PER_PIECE: usize = 128;
const SAMPLES_PER_PIECE: usize = 2048;

/// Where an iteration stands.
enum Stage {
    Targets(Vec<f64>),
    Growing(Box<Grower>),
}

struct FittedQ {
    gamma: f64,
    iterations: usize,
    centring: f64,
    rules: Rules,
    state_variables: Vec<Variable>,
    random: Random,
    collector: Collector,
    batch: Batch,
    stage: Stage,
    trees: Ensemble,
}

pub fn read(form: &mut Form, shape: &Shape, mut random: Random) -> Result<Box<dyn Learner>> {
    let gamma = read_gamma(form)?;
    let iterations = form
        .setting(
            "iterations",
            "Iterations",
            "How many trees are grown in turn. Each looks one step further ahead; 0 only explores.",
        )
        .count(50, 0, 10_000)?;
    let collector = form.section("data", |form| Collector::read(form, shape, &mut random))?;
    let rules = form.section("tree", Rules::read)?;
    let ensemble = form
        .setting("ensemble", "Trees to act on", "The policy follows the mean of this many last trees. With 1 it takes that tree's exact best action.")
        .count(10, 1, 50)?;
    let candidates = Grid::new(&shape.action, read_candidates(form, shape, [33, 8, 5])?);
    let centring = form
        .setting("centring", "Pull to the centre", "The learner takes this, times the next state's squared distance from the centre, off each reward.")
        .number(0.0, Range::closed(0.0, 1e6))?;
    Ok(Box::new(FittedQ {
        gamma,
        iterations,
        centring,
        rules,
        state_variables: shape.state.clone(),
        random,
        batch: Batch::new(shape, collector.most_kept())?,
        collector,
        stage: Stage::Targets(Vec::new()),
        trees: Ensemble::new(shape, ensemble, candidates),
    }))
}

impl FittedQ {
    fn collect(&mut self, problem: &dyn Problem) -> Result<Piece, Stop> {
        let transition = self.collector.next(problem, &mut self.random)?;
        if self.collector.keeps(&transition) {
            self.batch.push(&transition, self.reward(&transition))?;
        }
        Ok(Piece::Transition(transition))
    }

    fn iterate(&mut self, shape: &Shape) -> Piece {
        let samples = &self.batch.inputs;
        let mut piece = Piece::Unfinished;
        self.stage = match std::mem::replace(&mut self.stage, Stage::Targets(Vec::new())) {
            // yₖ = rₖ + γ·max Qₙ₋₁(s′ₖ, ·)
            Stage::Targets(mut targets) if targets.len() < samples.len() => {
                let end = samples.len().min(targets.len() + TARGETS_PER_PIECE);
                targets.extend((targets.len()..end).map(|k| {
                    let future =
                        self.batch.next(k).map_or(0.0, |next| self.trees.newest().value(next));
                    self.batch.reward(k) + self.gamma * future
                }));
                Stage::Targets(targets)
            }
            // Qₙ = a regression tree from the inputs (sₖ, aₖ) to the targets yₖ
            Stage::Targets(targets) => {
                Stage::Growing(Box::new(Grower::new(self.rules, shape, samples, targets)))
            }
            Stage::Growing(mut grower) => {
                if grower.grow(samples, &mut self.random, SAMPLES_PER_PIECE) {
                    self.trees.push(grower.into_tree());
                    piece = Piece::Iteration;
                    Stage::Targets(Vec::new())
                } else {
                    Stage::Growing(grower)
                }
            }
        };
        piece
    }
}

impl Learner for FittedQ {
    fn phases(&self) -> Vec<Phase> {
        let fitting = Phase { activity: Activity::Fitting, steps: self.iterations };
        [self.collector.phase(), fitting].into_iter().filter(|phase| phase.steps > 0).collect()
    }

    fn work(&mut self, problem: &dyn Problem) -> Result<Piece, Stop> {
        if !self.collector.is_finished() {
            self.collect(problem)
        } else if !self.batch.inputs.is_sorted() {
            self.batch.inputs.sort_next_variable();
            Ok(Piece::Unfinished)
        } else {
            Ok(self.iterate(problem.shape()))
        }
    }

    fn estimate(&self) -> &dyn Estimate {
        &self.trees
    }

    fn gamma(&self) -> f64 {
        self.gamma
    }

    fn reward(&self, transition: &Transition) -> f64 {
        let off_centre = |(variable, &x): (&Variable, &f64)| 2.0 * variable.share(x) - 1.0;
        let offsets = self.state_variables.iter().zip(&transition.outcome.next).map(off_centre);
        transition.outcome.reward
            - self.centring * offsets.map(|offset| offset * offset).sum::<f64>()
    }

    fn step_progress(&self) -> f64 {
        match &self.stage {
            Stage::Targets(targets) => {
                0.5 * targets.len() as f64 / self.batch.inputs.len().max(1) as f64
            }
            Stage::Growing(grower) => 0.5 + 0.5 * grower.progress(),
        }
    }

    fn penalty_tree(&self) -> Option<&PenaltyTree> {
        self.collector.penalty_tree()
    }
}
