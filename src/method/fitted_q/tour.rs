//! The batch's next states, in an order that keeps neighbours together.
//!
//! Neighbours take the same way down a tree, so the processor has its nodes at hand and foresees its
//! turns. The order changes no result.

use crate::error::{Result, reserve};
use crate::method::outcomes::Outcomes;
use crate::model::order::{rising_order, z_bits};
use crate::space::Variable;

pub struct Tour {
    /// Terminal transitions are left out.
    pub samples: Vec<u32>,
    pub states: Vec<f64>,
}

impl Tour {
    pub fn new(outcomes: &Outcomes, variables: &[Variable]) -> Result<Self> {
        let place = |k| outcomes.next(k).map_or(-1.0, |next| z_order(next, variables));
        let mut samples = rising_order((0..outcomes.0.len()).map(place));
        samples.retain(|&k| outcomes.next(k as usize).is_some());
        let mut states = reserve(samples.len() * variables.len(), "method.data.transitions")?;
        samples
            .iter()
            .filter_map(|&k| outcomes.next(k as usize))
            .for_each(|next| states.extend_from_slice(next));
        Ok(Self { samples, states })
    }
}

fn z_order(state: &[f64], variables: &[Variable]) -> f64 {
    let part = |turn: usize| z_bits(variables[turn].share(state[turn]), turn, state.len());
    (0..state.len()).map(part).sum::<u32>().into()
}
