//! Q and the policy on a square grid, sampled a row at a time.

use super::Visits;
use crate::model::{Best, Estimate, Marks, Plane};
use crate::problem::Shape;
use crate::space;

pub struct Surface {
    /// Held still, so that all rows show the same step.
    estimate: Box<dyn Estimate>,
    plane: Plane,
    side: usize,
    /// Row by row from the lowest.
    pub values: Vec<f32>,
    /// The action of each value, variable after variable.
    pub actions: Vec<f32>,
    /// 1 where the learner has been.
    pub visited: Vec<u8>,
}

impl Surface {
    pub fn new(estimate: &dyn Estimate, plane: Plane, side: usize) -> Self {
        Self {
            estimate: estimate.snapshot(),
            plane,
            side,
            values: Vec::new(),
            actions: Vec::new(),
            visited: Vec::new(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.values.len() == self.side * self.side
    }

    pub fn sample_row(&mut self, shape: &Shape, visits: &Visits) {
        let row = self.values.len() / self.side;
        let variables = shape.variables();
        let mut point = self.plane.at;
        for column in 0..self.side {
            for (axis, place) in self.plane.axes.into_iter().zip([column, row]) {
                point[axis] = variables[axis].at(place as f64 / (self.side - 1) as f64);
            }
            let (state, action) = point.split_at(shape.state.len());
            let Best { action, value } = match self.plane.maximise {
                true => self.estimate.best(state),
                false => {
                    Best { action: space::point(action), value: self.estimate.q(state, action) }
                }
            };
            self.values.push(value as f32);
            self.actions.extend(action.iter().map(|&x| x as f32));
            self.visited.push(visits.covers(state).into());
        }
    }

    pub fn marks(&self) -> Marks {
        self.estimate.marks(&self.plane)
    }
}
