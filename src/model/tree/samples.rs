//! The inputs of the regression. They never change between iterations, so each variable is
//! sorted only once.

use crate::error::{Result, reserve};
use crate::model::Rows;
use crate::model::order::rising_order;

#[derive(Clone)]
pub struct Samples {
    /// `columns[variable][sample]`
    pub(super) columns: Vec<Vec<f64>>,
    /// For each variable sorted so far, the samples in rising order.
    pub(super) orders: Vec<Vec<u32>>,
}

impl Samples {
    pub fn new(variables: usize, room: usize) -> Result<Self> {
        let columns = (0..variables).map(|_| reserve(room, "method.data.transitions"));
        Ok(Self { columns: columns.collect::<Result<_>>()?, orders: Vec::new() })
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
        self.orders.clear();
        for (column, &coordinate) in self.columns.iter_mut().zip(input) {
            column.push(coordinate);
        }
    }

    pub fn is_sorted(&self) -> bool {
        self.orders.len() == self.columns.len()
    }

    pub fn sort_next_variable(&mut self) {
        let column = &self.columns[self.orders.len()];
        self.orders.push(rising_order(column.iter().copied()));
    }
}
