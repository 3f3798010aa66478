//! The inputs of the regression. They never change between iterations, so each variable is
//! sorted only once.

use crate::error::{Result, reserve};
use crate::model::Rows;
use crate::model::order::{rising_order, z_bits};

#[derive(Clone)]
pub struct Samples {
    /// `columns[variable][sample]`
    pub(super) columns: Vec<Vec<f64>>,
    /// For each variable sorted so far, the samples in rising order.
    pub(super) orders: Vec<Vec<u32>>,
    /// Once all are sorted, samples are numbered anew. This has the batch's number for each.
    origins: Vec<u32>,
}

impl Samples {
    pub fn new(variables: usize, room: usize) -> Result<Self> {
        let columns = (0..variables).map(|_| reserve(room, "method.data.transitions"));
        Ok(Self {
            columns: columns.collect::<Result<_>>()?,
            orders: Vec::new(),
            origins: Vec::new(),
        })
    }

    pub fn of(inputs: &Rows, variables: usize) -> Result<Self> {
        let mut samples = Self::new(variables, inputs.len())?;
        inputs.iter().for_each(|input| samples.push(input));
        Ok(samples)
    }

    pub fn len(&self) -> usize {
        self.columns[0].len()
    }

    pub fn push(&mut self, input: &[f64]) {
        for (column, &coordinate) in self.columns.iter_mut().zip(input) {
            column.push(coordinate);
        }
    }

    pub fn is_sorted(&self) -> bool {
        !self.origins.is_empty()
    }

    pub fn sort_next_variable(&mut self) {
        match self.columns.get(self.orders.len()) {
            Some(column) => self.orders.push(rising_order(column.iter().copied())),
            None => self.gather_neighbours(),
        }
    }

    /// The samples of one node then lie together in memory, which matters once they outgrow the
    /// processor's cache. Every order keeps its sequence, so no result changes.
    fn gather_neighbours(&mut self) {
        let (count, mut keys) = (self.len(), vec![0; self.len()]);
        for (turn, order) in self.orders.iter().enumerate() {
            for (rank, &sample) in order.iter().enumerate() {
                keys[sample as usize] |=
                    z_bits(rank as f64 / count as f64, turn, self.orders.len());
            }
        }
        self.origins = rising_order(keys.iter().map(|&key| key.into()));
        let mut numbers = keys;
        (0..).zip(&self.origins).for_each(|(number, &origin)| numbers[origin as usize] = number);
        self.orders.iter_mut().flatten().for_each(|sample| *sample = numbers[*sample as usize]);
        self.columns = self.columns.iter().map(|column| self.renumbered(column)).collect();
    }

    pub(super) fn renumbered(&self, values: &[f64]) -> Vec<f64> {
        self.origins.iter().map(|&origin| values[origin as usize]).collect()
    }
}
