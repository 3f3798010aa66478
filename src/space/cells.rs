//! A space cut into equal boxes.

use super::{MAX_VARIABLES, Point, Variable, whole};
use serde::Serialize;
use tinyvec::ArrayVec;

/// For each variable, a stretch of places: the first, and the one past the last.
pub type Block = ArrayVec<[(usize, usize); MAX_VARIABLES]>;

/// The last variable changes fastest. A discrete variable has a cell for each of its values.
#[derive(Clone, Debug)]
pub struct Cells {
    pub variables: Vec<Variable>,
    pub counts: Vec<usize>,
}

/// A number for each cell of the first two variables, row by row from the lowest.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Projection {
    pub columns: usize,
    pub values: Vec<f32>,
}

impl Cells {
    pub fn new(variables: &[Variable], counts: impl IntoIterator<Item = usize>) -> Self {
        let counts =
            variables.iter().zip(counts).map(|(variable, count)| variable.levels_or(count));
        Self { variables: variables.to_vec(), counts: counts.collect() }
    }

    /// Made by halving each variable a given number of times.
    pub fn halved(variables: &[Variable], splits: &[u32]) -> Self {
        Self::new(variables, splits.iter().map(|splits| 1 << splits))
    }

    pub fn count(&self) -> usize {
        self.counts.iter().fold(1, |product, &count| product.saturating_mul(count))
    }

    pub fn index(&self, values: &[f64]) -> usize {
        let along = self.counts.iter().zip(values).enumerate();
        along.fold(0, |index, (i, (count, &value))| index * count + self.place_of(i, value))
    }

    /// The place along one variable of the cells that hold a value.
    #[inline]
    pub fn place_of(&self, variable: usize, value: f64) -> usize {
        let count = self.counts[variable];
        whole(self.variables[variable].share(value) * count as f64).min(count - 1)
    }

    /// The point that lies `shares` of the way across a cell.
    pub fn point_in(&self, mut index: usize, shares: &[f64]) -> Point {
        let mut point = super::point(&shares[..self.counts.len()]);
        for (i, &count) in self.counts.iter().enumerate().rev() {
            point[i] = self.variables[i].at(((index % count) as f64 + shares[i]) / count as f64);
            index /= count;
        }
        point
    }

    pub fn centre(&self, index: usize) -> Point {
        self.point_in(index, &[0.5; MAX_VARIABLES])
    }

    /// A cell's lowest corner and its highest. Along a discrete variable they are the same.
    pub fn corners(&self, index: usize) -> [Point; 2] {
        [1e-9, 1.0 - 1e-9].map(|share| self.point_in(index, &[share; MAX_VARIABLES]))
    }

    /// The values of one variable at which two cells meet.
    pub fn borders(&self, variable: usize) -> Vec<f64> {
        let (bounds, count) = (&self.variables[variable], self.counts[variable]);
        let shift = if bounds.discrete { 0.5 } else { 0.0 };
        let border = |place: usize| {
            bounds.min - shift + (bounds.width() + 2.0 * shift) * place as f64 / count as f64
        };
        (1..count).map(border).collect()
    }

    pub fn whole(&self) -> Block {
        self.counts.iter().map(|&count| (0, count)).collect()
    }

    /// Calls `visit` with the index of each cell in a block, in rising order.
    pub fn for_each_in(&self, block: &[(usize, usize)], visit: &mut impl FnMut(usize)) {
        fn descend(
            counts: &[usize],
            block: &[(usize, usize)],
            index: usize,
            visit: &mut impl FnMut(usize),
        ) {
            let Some(&(first, end)) = block.first() else { return visit(index) };
            for place in first..end {
                descend(&counts[1..], &block[1..], index * counts[0] + place, visit);
            }
        }
        descend(&self.counts, block, 0, visit);
    }

    /// Sums a number over all variables but the first two.
    pub fn project(&self, number: impl Fn(usize) -> f64) -> Projection {
        let (columns, rows) = (self.counts[0], self.counts.get(1).copied().unwrap_or(1));
        let depth = self.count() / (columns * rows);
        let sum = |place: usize| {
            let first = (place % columns * rows + place / columns) * depth;
            (first..first + depth).map(&number).sum::<f64>() as f32
        };
        Projection { columns, values: (0..columns * rows).map(sum).collect() }
    }
}
