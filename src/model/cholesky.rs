//! The factor L of a positive definite matrix K = L·Lᵀ that gains and loses rows in O(n²).

use super::lanes::{add_scaled, dot};
use crate::archive::{Archive, check};
use crate::error::Result;

#[derive(Clone, Debug, Default)]
pub struct Cholesky {
    /// The lower triangle, row after row.
    entries: Vec<f64>,
    size: usize,
}

fn row_start(row: usize) -> usize {
    row * (row + 1) / 2
}

impl Cholesky {
    /// Adds a last row to K: `row` left of the diagonal, and `diagonal + jitter` on it.
    /// Leaves L⁻¹·`row` in `row`, and returns the new pivot, squared.
    pub fn push(&mut self, row: &mut [f64], diagonal: f64, jitter: f64) -> f64 {
        self.solve_lower(row, 0);
        // The true value is at least the jitter; rounding must not take it lower.
        let pivot_squared = (diagonal - dot(row, row)).max(0.0) + jitter;
        self.entries.extend_from_slice(row);
        self.entries.push(pivot_squared.sqrt());
        self.size += 1;
        pivot_squared
    }

    pub fn archive(&mut self, archive: &mut Archive, size: usize) -> Result<()> {
        self.size = size;
        archive.numbers("cholesky", &mut self.entries, row_start(size))?;
        check((0..size).all(|row| self.row(row)[row] > 0.0), "cholesky")
    }

    /// Takes a row and its column out of K.
    pub fn remove(&mut self, gone: usize) {
        // Each later row moves up and is then one entry too long. A rotation of two
        // neighbouring columns clears that entry, and must be applied to the rows below too.
        let mut rotations: Vec<(f64, f64)> = Vec::with_capacity(self.size - gone - 1);
        for row in gone + 1..self.size {
            let start = row_start(row);
            let entries = &mut self.entries[start..=start + row];
            for (column, &(cos, sin)) in (gone..).zip(&rotations) {
                let (left, right) = (entries[column], entries[column + 1]);
                entries[column] = cos * left + sin * right;
                entries[column + 1] = cos * right - sin * left;
            }
            let (left, right) = (entries[row - 1], entries[row]);
            let length = (left * left + right * right).sqrt();
            rotations.push((left / length, right / length));
            entries[row - 1] = length;
            self.entries.copy_within(start..start + row, row_start(row - 1));
        }
        self.size -= 1;
        self.entries.truncate(row_start(self.size));
    }

    /// Replaces b by L⁻¹·b. The entries of b before `first` are 0.
    pub fn solve_lower(&self, b: &mut [f64], first: usize) {
        for i in first..b.len() {
            let row = self.row(i);
            b[i] = (b[i] - dot(&row[first..i], &b[first..i])) * (1.0 / row[i]);
        }
    }

    /// Replaces b by L⁻ᵀ·b, using as many rows as b has.
    pub fn solve_upper(&self, b: &mut [f64]) {
        for i in (0..b.len()).rev() {
            let row = self.row(i);
            b[i] *= 1.0 / row[i];
            let solved = b[i];
            add_scaled(&mut b[..i], -solved, row);
        }
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.entries[row_start(row)..=row_start(row) + row]
    }
}
