//! Recursive least squares: after each new row, the weights that fit all rows so far best.

use crate::archive::{Archive, check};
use crate::error::{Result, filled};
use crate::model::lanes::add_scaled;

/// Pulls slightly toward 0, so that a weight with no data yet is defined.
pub(super) const RIDGE: f64 = 0.01;

#[derive(Clone)]
pub struct LeastSquares {
    /// (XᵀX + ridge·I)⁻¹, row after row.
    inverse: Vec<f64>,
}

impl LeastSquares {
    pub fn new(size: usize) -> Result<Self> {
        let mut inverse = filled(0.0, size * size, "method.grid")?;
        inverse.iter_mut().step_by(size + 1).for_each(|diagonal| *diagonal = 1.0 / RIDGE);
        Ok(Self { inverse })
    }

    pub fn archive(&mut self, archive: &mut Archive) -> Result<()> {
        let count = self.inverse.len();
        archive.numbers("inverse", &mut self.inverse, count)?;
        // A true inverse is symmetric, and no entry outweighs the two on the diagonal beside it.
        let size = count.isqrt();
        let at = |i: usize, j: usize| self.inverse[i * size + j];
        let is_sound = |i, j| {
            at(i, j) == at(j, i)
                && at(i, i) >= 0.0
                && at(i, j) * at(i, j) <= 1.001 * at(i, i) * at(j, j)
        };
        check((0..size).all(|i| (0..=i).all(|j| is_sound(i, j))), "inverse")
    }

    /// `row` lists the entries that are not 0.
    pub fn fit(&mut self, weights: &mut [f64], row: &[(usize, f64)], target: f64) {
        let size = weights.len();
        let times_row = |vector: &[f64]| row.iter().map(|&(j, x)| x * vector[j]).sum::<f64>();
        let mut gain = vec![0.0; size];
        for &(j, x) in row {
            add_scaled(&mut gain, x, &self.inverse[j * size..][..size]);
        }
        let spread = (1.0 + times_row(&gain).max(0.0)).sqrt();
        gain.iter_mut().for_each(|entry| *entry /= spread);
        add_scaled(weights, (target - times_row(weights)) / spread, &gain);
        for (line, &entry) in self.inverse.chunks_exact_mut(size).zip(&gain) {
            add_scaled(line, -entry, &gain);
        }
    }
}
