//! Q(x) = Σ wⱼ·κ(dⱼ, x), where x is a state and an action and κ is Gaussian.

use crate::model::lanes::{add_scaled, dot, gaussians};
use crate::model::{Best, Estimate, Marks, Plane, highest, middle_one};
use crate::space::{Grid, Point, join};
use std::rc::Rc;

#[derive(Clone)]
pub struct Bumps {
    pub(super) weights: Vec<f64>,
    /// `centres[variable][j]`
    centres: Vec<Vec<f64>>,
    bandwidth: Vec<f64>,
    candidates: Rc<Grid>,
    /// For each bump, its action factor at every candidate. The kernel is a state factor times
    /// an action factor, so a search over candidates needs only the state factors afresh.
    action_factors: Vec<f64>,
}

impl Bumps {
    /// `candidates` are the actions at which the search for the best one starts.
    pub fn new(bandwidth: &[f64], candidates: Grid) -> Self {
        Self {
            weights: Vec::new(),
            centres: vec![Vec::new(); bandwidth.len()],
            bandwidth: bandwidth.to_vec(),
            candidates: Rc::new(candidates),
            action_factors: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, centre: &[f64], weight: f64) {
        self.weights.push(weight);
        for (column, &coordinate) in self.centres.iter_mut().zip(centre) {
            column.push(coordinate);
        }
        let first = self.bandwidth.len() - self.candidates.axes.len();
        let distance =
            |action: &Point| squared_distance(action, &centre[first..], &self.bandwidth[first..]);
        let start = self.action_factors.len();
        self.action_factors.extend(self.candidates.points.iter().map(distance));
        gaussians(&mut self.action_factors[start..]);
    }

    pub(super) fn remove(&mut self, bump: usize) {
        self.weights.remove(bump);
        for column in &mut self.centres {
            column.remove(bump);
        }
        let width = self.candidates.points.len();
        self.action_factors.drain(bump * width..(bump + 1) * width);
    }

    pub fn centre(&self, bump: usize) -> Point {
        self.centres.iter().map(|column| column[bump]).collect()
    }

    /// κ(a, b)
    pub fn kernel(&self, a: &[f64], b: &[f64]) -> f64 {
        libm::exp(-0.5 * squared_distance(a, b, &self.bandwidth))
    }

    /// Every bump's kernel at `x`, over the variables that `x` covers from `first` on.
    pub(super) fn factors(&self, first: usize, x: &[f64]) -> Vec<f64> {
        let mut factors = vec![0.0; self.weights.len()];
        for (variable, &coordinate) in (first..).zip(x) {
            let per_bandwidth = 1.0 / self.bandwidth[variable];
            for (distance, centre) in factors.iter_mut().zip(&self.centres[variable]) {
                let gap = (centre - coordinate) * per_bandwidth;
                *distance += gap * gap;
            }
        }
        gaussians(&mut factors);
        factors
    }

    /// The best candidate, then the top of a parabola through it and its neighbours.
    pub fn search(&self, state: &[f64], break_tie: impl FnOnce(usize) -> usize) -> Best {
        let mut heights = self.factors(0, state);
        heights.iter_mut().zip(&self.weights).for_each(|(height, weight)| *height *= weight);
        let mut values = vec![0.0; self.candidates.points.len()];
        for (&height, factors) in heights.iter().zip(self.action_factors.chunks_exact(values.len()))
        {
            add_scaled(&mut values, height, factors);
        }

        let winner = highest(&values, break_tie);
        let on_grid = Best { action: self.candidates.points[winner], value: values[winner] };
        let refine = |variable| parabola_top(&self.candidates, &values, winner, variable);
        let action: Point = (0..on_grid.action.len()).map(refine).collect();
        if action == on_grid.action {
            return on_grid;
        }
        let value = dot(&heights, &self.factors(state.len(), &action));
        if value > on_grid.value { Best { action, value } } else { on_grid }
    }
}

fn squared_distance(a: &[f64], b: &[f64], bandwidth: &[f64]) -> f64 {
    let gaps = a.iter().zip(b).zip(bandwidth).map(|((a, b), width)| (a - b) / width);
    gaps.map(|gap| gap * gap).sum()
}

/// Along one variable, the top of the parabola through the three candidates nearest the winner.
fn parabola_top(grid: &Grid, values: &[f64], winner: usize, variable: usize) -> f64 {
    let (axis, stride) = (&grid.axes[variable], grid.stride(variable));
    let place = winner / stride % axis.len();
    let middle = place.clamp(1, axis.len() - 2);
    let index = winner + middle * stride - place * stride;
    let (left, centre, right) = (values[index - stride], values[index], values[index + stride]);
    let bend = 2.0 * centre - left - right;
    if bend <= 0.0 {
        return axis[place];
    }
    let top = axis[middle] + (axis[middle + 1] - axis[middle]) * (right - left) / (2.0 * bend);
    top.max(axis[middle - 1]).min(axis[middle + 1])
}

impl Estimate for Bumps {
    fn q(&self, state: &[f64], action: &[f64]) -> f64 {
        dot(&self.weights, &self.factors(0, &join(state, action)))
    }

    fn best(&self, state: &[f64]) -> Best {
        self.search(state, middle_one)
    }

    fn size(&self) -> usize {
        self.weights.len()
    }

    fn marks(&self, plane: &Plane) -> Marks {
        let points =
            (0..self.size()).map(|j| plane.axes.map(|axis| self.centre(j)[axis])).collect();
        Marks { points, lines: Vec::new() }
    }

    fn snapshot(&self) -> Box<dyn Estimate> {
        Box::new(self.clone())
    }
}
