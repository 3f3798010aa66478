//! Named, bounded variables, and points and grids made of them.

use crate::error::{Error, Result};
use crate::settings::Value;
use serde::Serialize;
use tinyvec::ArrayVec;

pub const MAX_STATES: usize = 8;
pub const MAX_ACTIONS: usize = 3;
pub const MAX_VARIABLES: usize = MAX_STATES + MAX_ACTIONS;

/// A state, an action, or both in a row. It lives on the stack, so steps do not allocate.
pub type Point = ArrayVec<[f64; MAX_VARIABLES]>;

pub fn point(values: &[f64]) -> Point {
    values.iter().copied().collect()
}

pub fn join(state: &[f64], action: &[f64]) -> Point {
    state.iter().chain(action).copied().collect()
}

#[derive(Clone, Debug, Serialize)]
pub struct Variable {
    pub name: String,
    pub min: f64,
    pub max: f64,
    pub discrete: bool,
}

impl Variable {
    pub fn continuous(name: &str, min: f64, max: f64) -> Self {
        Self { name: name.into(), min, max, discrete: false }
    }

    pub fn symmetric(name: &str, bound: f64) -> Self {
        Self::continuous(name, -bound, bound)
    }

    pub fn width(&self) -> f64 {
        self.max - self.min
    }

    pub fn middle(&self) -> f64 {
        self.at(0.5)
    }

    /// The nearest value that this variable can take.
    pub fn nearest(&self, value: f64) -> f64 {
        let inside = value.max(self.min).min(self.max);
        if self.discrete { inside.round() } else { inside }
    }

    /// The value that lies `share` of the way from `min` to `max`.
    pub fn at(&self, share: f64) -> f64 {
        self.nearest(self.min * (1.0 - share) + self.max * share)
    }

    pub fn share(&self, value: f64) -> f64 {
        (value - self.min) / self.width()
    }
}

pub fn nearest(variables: &[Variable], values: &[f64]) -> Point {
    variables.iter().zip(values).map(|(variable, &value)| variable.nearest(value)).collect()
}

pub fn at_shares(variables: &[Variable], shares: &[f64]) -> Point {
    variables.iter().zip(shares).map(|(variable, &share)| variable.at(share)).collect()
}

pub fn middle(variables: &[Variable]) -> Point {
    variables.iter().map(Variable::middle).collect()
}

/// Checks a state or an action from outside, and moves it inside the bounds.
pub fn admit(name: &str, variables: &[Variable], given: &Value) -> Result<Point> {
    match given.numbers() {
        Some(values) if values.len() == variables.len() && values.iter().all(|x| x.is_finite()) => {
            Ok(nearest(variables, &values))
        }
        _ => {
            let names: Vec<&str> =
                variables.iter().map(|variable| variable.name.as_str()).collect();
            let numbers = if names.len() == 1 { "number" } else { "numbers" };
            let allowed =
                format!("an array of {} finite {numbers} ({})", names.len(), names.join(", "));
            Err(Error::must_be(name, allowed, given))
        }
    }
}

/// Evenly spaced points, bounds included. The last variable changes fastest.
#[derive(Clone, Debug)]
pub struct Grid {
    pub axes: Vec<Vec<f64>>,
    pub points: Vec<Point>,
}

impl Grid {
    pub fn new(variables: &[Variable], per_variable: usize) -> Self {
        let axis = |variable: &Variable| -> Vec<f64> {
            (0..per_variable).map(|i| variable.at(i as f64 / (per_variable - 1) as f64)).collect()
        };
        let axes: Vec<Vec<f64>> = variables.iter().map(axis).collect();
        let mut points = vec![Point::new()];
        for axis in &axes {
            points =
                points.iter().flat_map(|head| axis.iter().map(|&x| join(head, &[x]))).collect();
        }
        Self { axes, points }
    }

    /// How far apart in `points` two neighbours along one variable are.
    pub fn stride(&self, variable: usize) -> usize {
        self.axes[variable + 1..].iter().map(Vec::len).product()
    }
}

/// Equal boxes, made by halving each variable a given number of times.
#[derive(Clone, Debug)]
pub struct Cells {
    variables: Vec<Variable>,
    splits: Vec<u32>,
}

impl Cells {
    pub fn new(variables: &[Variable], splits: &[u32]) -> Self {
        Self { variables: variables.to_vec(), splits: splits.to_vec() }
    }

    pub fn dimensions(&self) -> usize {
        self.variables.len()
    }

    pub fn count(&self) -> usize {
        1 << self.splits.iter().sum::<u32>()
    }

    pub fn count_along(&self, variable: usize) -> usize {
        1 << self.splits[variable]
    }

    pub fn index(&self, values: &[f64]) -> usize {
        let along = self.variables.iter().zip(&self.splits).zip(values);
        along.fold(0, |index, ((variable, &splits), &value)| {
            let count = 1u32 << splits;
            let place = (variable.share(value) * f64::from(count)) as u32;
            index << splits | place.min(count - 1) as usize
        })
    }

    /// A cell's place along one variable.
    pub fn place(&self, index: usize, variable: usize) -> usize {
        (index >> self.splits[variable + 1..].iter().sum::<u32>()) % self.count_along(variable)
    }

    /// The point that lies `shares` of the way across a cell.
    pub fn point_in(&self, index: usize, shares: &[f64]) -> Point {
        let coordinate = |(i, variable): (usize, &Variable)| {
            variable.at((self.place(index, i) as f64 + shares[i]) / self.count_along(i) as f64)
        };
        self.variables.iter().enumerate().map(coordinate).collect()
    }
}
