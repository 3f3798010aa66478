//! What the leaves of a tree predict, and which action each of them proposes.

use super::Samples;
use super::rules::LeafRule;
use crate::model::cholesky::Cholesky;
use crate::problem::Shape;
use crate::space::{MAX_VARIABLES, Point};

/// The samples of one node.
pub struct Members<'a> {
    ids: &'a [u32],
    pub samples: &'a Samples,
    targets: &'a [f64],
    pub mean: f64,
    pub variance: f64,
}

impl<'a> Members<'a> {
    pub fn new(ids: &'a [u32], samples: &'a Samples, targets: &'a [f64]) -> Self {
        // Sums about one of the targets, so that equal targets have a variance of exactly 0.
        let pivot = targets[ids[0] as usize];
        let gaps = ids.iter().map(|&id| targets[id as usize] - pivot);
        let (sum, squares) =
            gaps.fold((0.0, 0.0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
        let shift = sum / ids.len() as f64;
        Self {
            ids,
            samples,
            targets,
            mean: pivot + shift,
            variance: squares / ids.len() as f64 - shift * shift,
        }
    }

    fn pick(&self, column: &'a [f64]) -> impl Iterator<Item = f64> + '_ {
        self.ids.iter().map(move |&id| column[id as usize])
    }

    /// The least-squares plane through the targets: its intercept and its slopes.
    fn plane(&self) -> (f64, Point) {
        let columns = &self.samples.columns;
        let centre: Point = columns
            .iter()
            .map(|column| self.pick(column).sum::<f64>() / self.ids.len() as f64)
            .collect();
        let mut products = [[0.0; MAX_VARIABLES]; MAX_VARIABLES];
        let mut slopes: Point = centre.iter().map(|_| 0.0).collect();
        for &id in self.ids {
            let gaps: Point = columns
                .iter()
                .zip(centre)
                .map(|(column, middle)| column[id as usize] - middle)
                .collect();
            for (i, gap) in gaps.iter().enumerate() {
                slopes[i] += gap * (self.targets[id as usize] - self.mean);
                (0..=i).for_each(|j| products[i][j] += gap * gaps[j]);
            }
        }

        // A slight ridge gives a variable that does not vary here a slope of 0.
        let mut factor = Cholesky::default();
        for (i, row) in products.iter_mut().enumerate().take(centre.len()) {
            let diagonal = row[i];
            let ridge = 1e-9 * diagonal + 1e-20 * centre[i] * centre[i] + 1e-100;
            factor.push(&mut row[..i], diagonal, ridge);
        }
        factor.solve_lower(&mut slopes, 0);
        factor.solve_upper(&mut slopes);
        (self.mean - rise(&slopes, &centre), slopes)
    }
}

/// All leaves of one tree, in flat arrays that a search reads quickly.
#[derive(Clone)]
pub struct Leaves {
    rule: LeafRule,
    /// For each leaf, `[mean]` or `[intercept, lowest target, highest target, slopes…]`.
    models: Vec<f64>,
    model_width: usize,
    /// For each leaf, its best action. It is the same at every state of the leaf.
    actions: Vec<f64>,
    action_width: usize,
}

impl Leaves {
    pub fn new(rule: LeafRule, shape: &Shape) -> Self {
        let action_width = shape.action.len();
        let model_width = match rule {
            LeafRule::Constant => 1,
            LeafRule::Linear => 3 + shape.state.len() + action_width,
        };
        Self { rule, models: Vec::new(), model_width, actions: Vec::new(), action_width }
    }

    pub fn zero(action: &[f64]) -> Self {
        Self {
            rule: LeafRule::Constant,
            models: vec![0.0],
            model_width: 1,
            actions: action.to_vec(),
            action_width: action.len(),
        }
    }

    /// Adds a leaf whose actions run from `low` to `high`, and returns its number.
    pub fn fit(&mut self, members: &Members, low: &[f64], high: &[f64]) -> u32 {
        let leaf = self.models.len() / self.model_width;
        let middle = |i: usize| 0.5 * (low[i] + high[i]);
        match self.rule {
            LeafRule::Constant => {
                self.models.push(members.mean);
                self.actions.extend((0..low.len()).map(middle));
            }
            LeafRule::Linear => {
                let (intercept, slopes) = members.plane();
                let lowest = members.pick(members.targets).fold(f64::INFINITY, f64::min);
                let highest = members.pick(members.targets).fold(f64::NEG_INFINITY, f64::max);
                self.models.extend([intercept, lowest, highest].iter().chain(&slopes));
                let uphill_corner = |(i, &slope): (usize, &f64)| match slope {
                    0.0 => middle(i),
                    0.0.. => high[i],
                    _ => low[i],
                };
                self.actions.extend(
                    slopes[slopes.len() - low.len()..].iter().enumerate().map(uphill_corner),
                );
            }
        }
        leaf as u32
    }

    pub fn q(&self, leaf: u32, state: &[f64], action: &[f64]) -> f64 {
        let model = &self.models[leaf as usize * self.model_width..][..self.model_width];
        match *model {
            // Left to run past its targets, a plane makes the iteration diverge.
            [intercept, lowest, highest, ref slopes @ ..] => {
                let height = intercept + rise(slopes, state) + rise(&slopes[state.len()..], action);
                if height < lowest {
                    lowest
                } else if height > highest {
                    highest
                } else {
                    height
                }
            }
            _ => model[0],
        }
    }

    pub fn action(&self, leaf: u32) -> &[f64] {
        &self.actions[leaf as usize * self.action_width..][..self.action_width]
    }

    pub fn value(&self, leaf: u32, state: &[f64]) -> f64 {
        self.q(leaf, state, self.action(leaf))
    }
}

fn rise(slopes: &[f64], run: &[f64]) -> f64 {
    slopes.iter().zip(run).fold(0.0, |sum, (slope, x)| sum + slope * x)
}
