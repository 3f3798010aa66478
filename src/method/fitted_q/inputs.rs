//! Gets a batch ready for fitting. Every iteration shares the result, until more is collected.

use super::batch::Batch;
use super::next_states::{NextStateSorter, NextStates};
use crate::error::Stop;
use crate::model::tree::{SampleSorter, Samples};
use crate::space::Variable;
use std::rc::Rc;

/// A batch in the orders that make fitting fast.
pub struct Inputs {
    pub samples: Rc<Samples>,
    pub next_states: NextStates,
}

#[derive(Clone)]
pub enum Preparation {
    NotStarted,
    SortingSamples(SampleSorter),
    SortingNextStates(Rc<Samples>, NextStateSorter),
    Ready(Rc<Inputs>),
}

impl Preparation {
    /// Gives the inputs if they are ready, and otherwise does one piece of work.
    pub fn go_on(
        &mut self,
        batch: &Batch,
        states: &[Variable],
    ) -> Result<Option<Rc<Inputs>>, Stop> {
        match self {
            Self::NotStarted => {
                batch.check_room(2)?;
                *self = Self::SortingSamples(SampleSorter::default());
            }
            Self::SortingSamples(sorter) => {
                if let Some(samples) = sorter.go_on(&batch.inputs)? {
                    *self = Self::SortingNextStates(samples.into(), NextStateSorter::new());
                }
            }
            Self::SortingNextStates(samples, sorter) => {
                if let Some(next_states) = sorter.go_on(&batch.outcomes, states)? {
                    *self = Self::Ready(Rc::new(Inputs { samples: samples.clone(), next_states }));
                }
            }
            Self::Ready(inputs) => return Ok(Some(inputs.clone())),
        }
        Ok(None)
    }
}
