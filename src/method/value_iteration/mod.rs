//! Value iteration: the reference Q* that learners are measured against. It alone may use the
//! problem's model. A second grid, half as fine, tells how far it can be trusted.

mod grid_model;
mod lookahead;

use super::trace::{Trace, note};
use super::{Activity, Learner, Phase, Piece, read_candidates, read_gamma};
use crate::archive::Archive;
use crate::error::{Error, Result, Stop};
use crate::model::{Estimate, highest, middle_one};
use crate::problem::{Problem, Shape};
use crate::settings::Form;
use crate::space::Grid;
use grid_model::{Lattice, Solver};
use lookahead::Lookahead;
use serde::Serialize;
use std::any::Any;
use std::rc::Rc;

const MAX_LANDINGS: usize = 4_000_000;

/// How far the values of value iteration may be from the true ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Accuracy {
    /// The largest difference in V from a grid half as fine. It is 0 for a finite problem.
    pub largest_gap: f64,
    /// The mean of those differences.
    pub mean_gap: f64,
    /// The most that further sweeps could still change V.
    pub remaining: f64,
}

#[derive(Clone)]
struct ValueIteration {
    iterations: usize,
    fine: Solver,
    coarse: Solver,
    estimate: Lookahead,
}

pub fn read(form: &mut Form, problem: &Rc<dyn Problem>) -> Result<Box<dyn Learner>> {
    let shape = problem.shape();
    let coordinates = shape.coordinates();
    if coordinates.len() > 2 {
        let (states, all) = (coordinates.len(), coordinates.len() + shape.action.len());
        return Err(Error::new(format!(
            "method.kind \"value-iteration\" needs a state of at most 2 variables, but this one has {states}: a fine grid in {all} dimensions would not fit in memory. Choose another method."
        )));
    }
    let gamma = read_gamma(form, shape)?;
    let enough = (libm::log(1e-5) / libm::log(gamma)).ceil().clamp(1.0, 2000.0);
    let iterations = form
        .setting(
            "iterations",
            "Sweeps",
            "How often every grid point is updated. Each sweep looks one step further ahead.",
        )
        .count(enough as u64, 1, 100_000)?;
    let draws = problem.draws();
    // Noise multiplies the moves to store, and smooths what a finer grid would show.
    let usual = match (coordinates.len(), draws.len()) {
        (1, _) | (_, ..=3) => 101,
        (_, ..=8) => 51,
        _ => 33,
    };
    let points = form
        .setting("points", "Grid points", "Values are kept at this many points along each continuous state variable, and interpolated between them.")
        .when(coordinates.iter().any(|variable| !variable.discrete))
        .counts(&vec![usual; coordinates.len()], 3, 1001)?;
    let candidates = read_candidates(form, shape, [21, 5, 3])?;

    let actions = Grid::new(&shape.action, candidates);
    let states: usize = coordinates
        .iter()
        .zip(&points)
        .map(|(variable, &count)| variable.levels_or(count))
        .product();
    if states > MAX_LANDINGS / actions.points.len() / draws.len() {
        return Err(Error::new(format!(
            "method.points is too fine: {states} states with {} actions each pass the limit of {MAX_LANDINGS} stored moves. Lower it, or method.candidates.",
            actions.points.len()
        )));
    }
    let halved: Vec<usize> = points.iter().map(|count| count.div_ceil(2)).collect();
    let solver = |points: &[usize], actions| {
        Solver::new(Lattice {
            states: Grid::with_counts(&coordinates, points),
            actions,
            draws: draws.clone(),
            gamma,
        })
    };
    let (fine, coarse) = (
        solver(&points, actions),
        solver(&halved, Grid::new(&shape.action, candidates.div_ceil(2))),
    );
    let estimate =
        Lookahead { problem: problem.clone(), lattice: fine.lattice.clone(), values: None };
    Ok(Box::new(ValueIteration { iterations, fine, coarse, estimate }))
}

impl ValueIteration {
    /// Every point is updated alike. The trace shows the one that changed most.
    fn note_sweep(&self, before: &[f64], trace: &mut Trace) {
        let (Lattice { states, actions, gamma, .. }, shape) =
            (&*self.fine.lattice, self.estimate.problem.shape());
        let state_at = |point: usize| shape.state_of(&states.points[point]);
        let change = |(point, (old, new)): (usize, (&f64, &f64))| match self
            .estimate
            .problem
            .can_start_at(&state_at(point))
        {
            true => (new - old).abs(),
            false => -1.0,
        };
        let changes: Vec<f64> =
            before.iter().zip(&self.fine.values).enumerate().map(change).collect();
        let point = highest(&changes, middle_one);
        let (row, best, outcomes) = self.fine.describe(point, before);
        note!(trace, "expect", { state: state_at(point), action: actions.points[best], gamma: *gamma, outcomes, new_q: row[best] });
        note!(trace, "maximise", { row: &row[..], old_value: before[point], new_value: self.fine.values[point] });
        trace.remember(&self.estimate);
        note!(trace, "sweep", { count: before.len(), largest_change: changes[point] });
    }
}

impl Learner for ValueIteration {
    fn phases(&self) -> Vec<Phase> {
        vec![Phase { activity: Activity::Sweeping, steps: self.iterations }]
    }

    fn work(&mut self, problem: &dyn Problem, trace: &mut Trace) -> Result<Piece, Stop> {
        if let Some(solver) =
            [&mut self.fine, &mut self.coarse].into_iter().find(|solver| !solver.is_swept())
        {
            solver.sweep_on(problem)?;
            return Ok(Piece::Unfinished);
        }
        self.coarse.commit();
        let before = self.fine.commit();
        if trace.is_on {
            self.note_sweep(&before, trace);
        }
        trace.is_reshaped = true;
        self.estimate.values = Some(Rc::new(before));
        Ok(Piece::Iteration)
    }

    fn adopt(&mut self, fresh: &dyn Any) {
        let Some(fresh) = fresh.downcast_ref::<Self>() else { return };
        self.estimate = Lookahead { values: self.estimate.values.take(), ..fresh.estimate.clone() };
        self.fine.adopt(&fresh.fine);
        self.coarse.adopt(&fresh.coarse);
    }

    fn archive(&mut self, archive: &mut Archive, _: &Shape) -> Result<()> {
        for (key, values) in
            [("values", &mut self.fine.values), ("coarseValues", &mut self.coarse.values)]
        {
            let count = values.len();
            archive.numbers(key, values, count)?;
        }
        archive.optional("before", &mut self.estimate.values, Rc::default(), &|archive, before| {
            archive.numbers("values", Rc::make_mut(before), self.fine.values.len())
        })
    }

    fn footprint(&self) -> usize {
        26 * self.fine.values.len()
    }

    fn estimate(&self) -> &dyn Estimate {
        &self.estimate
    }

    fn gamma(&self) -> f64 {
        self.fine.lattice.gamma
    }

    fn plays_whole_episodes(&self) -> bool {
        false
    }

    fn step_progress(&self) -> f64 {
        0.8 * self.fine.progress() + 0.19 * self.coarse.progress()
    }

    fn accuracy(&self) -> Option<Accuracy> {
        let (before, fine, coarse) = (self.estimate.values.as_ref()?, &self.fine, &self.coarse);
        let change =
            before.iter().zip(&fine.values).map(|(old, new)| (new - old).abs()).fold(0.0, f64::max);
        let gap =
            |(point, value): (_, f64)| (fine.lattice.value_at(&fine.values, point) - value).abs();
        let gaps =
            || coarse.lattice.states.points.iter().zip(coarse.values.iter().copied()).map(gap);
        Some(Accuracy {
            largest_gap: gaps().fold(0.0, f64::max),
            mean_gap: gaps().sum::<f64>() / coarse.values.len() as f64,
            remaining: change * self.gamma() / (1.0 - self.gamma()),
        })
    }
}
