//! The stored transitions, and the choice of which to store.

use super::data::Data;
use crate::archive::{Archive, check};
use crate::error::{Result, Stop, check_memory_for, filled};
use crate::method::outcomes::Outcomes;
use crate::model::Rows;
use crate::problem::Transition;
use crate::space::{Cells, MAX_STORED, Shape, join};

const ROWS_PER_CHECK: usize = 1 << 14;

#[derive(Clone)]
pub struct Batch {
    /// Each row is a state and an action.
    pub inputs: Rows,
    pub outcomes: Outcomes,
    cells: Cells,
    keep_per_cell: u32,
    /// For each state cell, how many transitions have started there. Empty if nothing asks.
    pub visits: Vec<u32>,
}

impl Batch {
    pub fn new(shape: &Shape, data: &Data) -> Result<Self> {
        let counts_visits = data.keep_per_cell > 0 || data.bonus > 0.0;
        Ok(Self {
            inputs: Rows::new(shape.state.len() + shape.action.len()),
            outcomes: Outcomes::new(shape.state.len()),
            cells: data.cells.clone(),
            keep_per_cell: data.keep_per_cell as u32,
            visits: filled(
                0,
                if counts_visits { data.cells.count() } else { 0 },
                "method.data.splits",
            )?,
        })
    }

    pub fn archive(&mut self, archive: &mut Archive) -> Result<()> {
        self.inputs.archive(archive, "inputs")?;
        self.outcomes.0.archive(archive, "outcomes")?;
        let stored = self.inputs.len();
        check(
            stored == self.outcomes.0.len()
                && (archive.transitions.min(1)..=MAX_STORED).contains(&stored),
            "inputs",
        )?;
        archive.counts("visits", &mut self.visits)
    }

    /// Counts a transition, and says whether to store it. Most start near the start, so thinning
    /// them evens out the batch.
    pub fn admits(&mut self, transition: &Transition) -> bool {
        if self.visits.is_empty() {
            return true;
        }
        let visits = &mut self.visits[self.cells.index(&transition.state)];
        *visits += 1;
        self.keep_per_cell == 0 || *visits <= self.keep_per_cell || transition.outcome.success
    }

    pub fn push(&mut self, transition: &Transition, reward: f64) -> Result<(), Stop> {
        if self.inputs.len() == MAX_STORED {
            let advice = "Lower method.data.keepPerCell or method.data.transitions.";
            return Err(Stop::new(
                "limit",
                format!("The batch reached its limit of {MAX_STORED} stored transitions. {advice}"),
            ));
        }
        if self.inputs.len().is_multiple_of(ROWS_PER_CHECK) {
            self.check_room(0)?;
        }
        self.outcomes.put(self.inputs.len(), reward, &transition.outcome);
        self.inputs
            .slot(self.inputs.len())
            .copy_from_slice(&join(&transition.state, &transition.action));
        Ok(())
    }

    /// Stops the run unless there is memory for so many more copies of the inputs. That is how the
    /// needs of sorting them, and of growing a tree, go up.
    pub fn check_room(&self, copies: usize) -> Result<(), Stop> {
        let numbers = self.inputs.iter().next().map_or(0, |input| input.len() + 2);
        check_memory_for(copies * numbers, 8 * self.inputs.len())
            .map_err(|refusal| Stop::new("limit", refusal.to_string()))
    }

    /// 1 / (1 + visits to a state's cell)
    pub fn novelty(&self, state: &[f64]) -> f64 {
        1.0 / (1.0 + f64::from(self.visits[self.cells.index(state)]))
    }
}
