//! Q as a table: a row for each cell of the states, and a column for each action of a grid.

use super::{Best, Estimate, Exhibit, Marks, Plane, highest, middle_one};
use crate::error::{Result, filled};
use crate::space::{Cells, Grid, Point, Shape};
use std::rc::Rc;

#[derive(Clone)]
pub struct Table {
    shape: Rc<Shape>,
    cells: Rc<Cells>,
    pub actions: Rc<Grid>,
    pub values: Vec<f64>,
}

impl Table {
    pub fn new(shape: &Shape, cells: Cells, actions: Grid, initial: f64) -> Result<Self> {
        let values = filled(initial, cells.count() * actions.points.len(), "method.cells")?;
        Ok(Self {
            shape: Rc::new(shape.clone()),
            cells: Rc::new(cells),
            actions: Rc::new(actions),
            values,
        })
    }

    /// Where a state and an action stand in `values`.
    pub fn entry(&self, state: &[f64], action: &[f64]) -> usize {
        self.entry_at(self.cell(state), self.actions.nearest(action))
    }

    pub fn entry_at(&self, cell: usize, column: usize) -> usize {
        cell * self.actions.points.len() + column
    }

    pub fn search(&self, state: &[f64], break_tie: impl FnOnce(usize) -> usize) -> Best {
        let row = self.row_of(state);
        let winner = highest(row, break_tie);
        Best { action: self.actions.points[winner], value: row[winner] }
    }

    /// Q for every action at a state.
    pub fn row_of(&self, state: &[f64]) -> &[f64] {
        self.row(self.cell(state))
    }

    /// The corners of a state's cell, in coordinates.
    pub fn cell_of(&self, state: &[f64]) -> [Point; 2] {
        self.cells.corners(self.cell(state))
    }

    pub fn cell(&self, state: &[f64]) -> usize {
        match self.shape.has_angle {
            true => self.cells.index(&self.shape.coordinates_of(state)),
            false => self.cells.index(state),
        }
    }

    pub fn row(&self, cell: usize) -> &[f64] {
        let width = self.actions.points.len();
        &self.values[cell * width..][..width]
    }
}

impl AsMut<Vec<f64>> for Table {
    fn as_mut(&mut self) -> &mut Vec<f64> {
        &mut self.values
    }
}

impl Estimate for Table {
    fn q(&self, state: &[f64], action: &[f64]) -> f64 {
        self.values[self.entry(state, action)]
    }

    fn best(&self, state: &[f64]) -> Best {
        self.search(state, middle_one)
    }

    fn size(&self) -> usize {
        self.values.len()
    }

    fn marks(&self, _: &Shape, plane: &Plane) -> Marks {
        let borders = |side: usize| -> Vec<f64> {
            let axis = plane.axes[side];
            let Some(action) = axis.checked_sub(self.cells.counts.len()) else {
                return self.cells.borders(axis);
            };
            self.actions.axes[action].windows(2).map(|pair| 0.5 * (pair[0] + pair[1])).collect()
        };
        let [[left, right], [bottom, top]] = plane.ranges;
        let upright = borders(0).into_iter().map(|x| [x, bottom, x, top]);
        let level = borders(1).into_iter().map(|y| [left, y, right, y]);
        Marks { points: Vec::new(), lines: upright.chain(level).collect() }
    }

    fn exhibit(&self, state: &[f64]) -> Exhibit {
        let (cell, count) = (self.cell(state), self.cells.count());
        let first = cell / Exhibit::MOST_ROWS * Exhibit::MOST_ROWS;
        let shown = first..count.min(first + Exhibit::MOST_ROWS);
        let rows = shown.map(|cell| (self.cells.centre(cell), self.row(cell).to_vec())).collect();
        Exhibit::Table { actions: self.actions.points.clone(), rows, lit: cell - first }
    }

    fn snapshot(&self) -> Box<dyn Estimate> {
        Box::new(self.clone())
    }
}
