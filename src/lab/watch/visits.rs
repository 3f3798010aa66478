//! Where the learner has been, so that a place with no data looks different from one worth zero.

use crate::problem::Shape;
use crate::space::Cells;

#[derive(Clone)]
pub struct Visits {
    cells: Cells,
    is_visited: Vec<bool>,
}

impl Visits {
    pub fn new(shape: &Shape) -> Self {
        // The first two variables are the ones usually drawn, so they get the finest cells.
        let others = shape.state.len().saturating_sub(2) as u32;
        let (first_two, rest) =
            6u32.checked_div(others).map_or((5, 0), |splits| (4, splits.min(3)));
        let splits: Vec<u32> =
            (0..shape.state.len()).map(|i| if i < 2 { first_two } else { rest }).collect();
        let cells = Cells::new(&shape.state, &splits);
        Self { is_visited: vec![false; cells.count()], cells }
    }

    pub fn add(&mut self, state: &[f64]) {
        self.is_visited[self.cells.index(state)] = true;
    }

    pub fn covers(&self, state: &[f64]) -> bool {
        self.is_visited[self.cells.index(state)]
    }
}
