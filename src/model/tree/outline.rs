//! The borders of a tree's cells, where a plane passes through them.

use super::{Node, Tree, child};
use crate::model::Plane;
use crate::problem::Shape;
use std::collections::VecDeque;

/// The first cuts are the ones that matter most, and more than this would hide the surface.
const MOST_LINES: usize = 400;

impl Tree {
    /// Breadth first. Without a chosen action, each cell shows the cuts at its centre's best one.
    pub(super) fn outline(&self, shape: &Shape, plane: &Plane) -> Vec<[f64; 4]> {
        let (variables, states) = (shape.variables(), shape.state.len());
        let [across, up] = plane.axes.map(|axis| &variables[axis]);
        let mut cells = VecDeque::from([(0, [across.min, up.min], [across.max, up.max])]);
        let mut lines = Vec::new();
        while lines.len() < MOST_LINES
            && let Some((node, low, high)) = cells.pop_front()
        {
            let Node::Split { variable, cut, left } = self.nodes[node] else { continue };
            let variable = usize::from(variable);
            if let Some(side) = plane.axes.iter().position(|&axis| axis == variable) {
                let (mut from, mut to) = (low, high);
                (from[side], to[side]) = (cut, cut);
                lines.push([from[0], from[1], to[0], to[1]]);
                cells.extend([(left as usize, low, to), (left as usize + 1, from, high)]);
                continue;
            }
            let mut centre = plane.at;
            (0..2).for_each(|side| centre[plane.axes[side]] = 0.5 * (low[side] + high[side]));
            let held = match variable.checked_sub(states) {
                Some(action) if plane.maximise => self.best(&centre[..states]).action[action],
                _ => centre[variable],
            };
            cells.push_front((child(left, held, cut), low, high));
        }
        lines
    }
}
