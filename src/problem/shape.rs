//! All that a method may know about a problem without trying it.

use crate::space::{self, Point, Variable};
use serde::Serialize;
use std::f64::consts::PI;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shape {
    pub state: Vec<Variable>,
    pub action: Vec<Variable>,
    pub time_limit: usize,
    /// The discount that suits the length of its episodes, which methods take as their default.
    pub usual_gamma: f64,
    /// Whether the first two state variables are the cosine and the sine of one angle.
    pub has_angle: bool,
}

impl Shape {
    pub fn new(
        state: Vec<Variable>,
        action: Vec<Variable>,
        time_limit: usize,
        usual_gamma: f64,
    ) -> Self {
        Self { state, action, time_limit, usual_gamma, has_angle: false }
    }

    /// The state variables, then the action variables.
    #[inline(never)]
    pub fn variables(&self) -> Vec<Variable> {
        [&self.state[..], &self.action[..]].concat()
    }

    /// The state's degrees of freedom, over which grids are laid and pictures are drawn.
    #[inline(never)]
    pub fn coordinates(&self) -> Vec<Variable> {
        match self.has_angle {
            true => [&[Variable::symmetric("angle", PI)], &self.state[2..]].concat(),
            false => self.state.clone(),
        }
    }

    /// An action that follows the state is passed through, here and in `state_of`.
    pub fn coordinates_of(&self, state: &[f64]) -> Point {
        match self.has_angle {
            true => space::join(&[libm::atan2(state[1], state[0])], &state[2..]),
            false => space::point(state),
        }
    }

    pub fn state_of(&self, coordinates: &[f64]) -> Point {
        match self.has_angle {
            true => space::join(
                &[libm::cos(coordinates[0]), libm::sin(coordinates[0])],
                &coordinates[1..],
            ),
            false => space::point(coordinates),
        }
    }

    pub fn coordinate_count(&self) -> usize {
        self.state.len() - usize::from(self.has_angle)
    }
}
