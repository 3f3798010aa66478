//! Tile coding (Sutton and Barto, §9.5.4): several coarse grids, each a little to the side of the
//! last. A state lies in one tile of each, and nearby states share most of theirs.

use crate::space::{Point, Variable, whole};

struct Axis {
    variable: Variable,
    /// So many tiles span the variable. A shifted tiling needs one more to cover it.
    tiles: usize,
    /// An angle's last tile is its first.
    wraps: bool,
    /// For each tiling, its shift along this axis, as a share of a tile.
    shifts: Vec<f64>,
}

pub struct Tiles {
    axes: Vec<Axis>,
    tilings: usize,
    per_tiling: usize,
}

impl Tiles {
    pub fn new(variables: &[Variable], tiles: &[usize], tilings: usize, has_angle: bool) -> Self {
        let axis = |(index, (variable, &tiles)): (usize, (&Variable, &usize))| {
            // Shifts of 1, 3, 5, … units keep the tilings from lining up along a diagonal.
            let units = if variable.levels_or(usize::MAX) <= tiles { 0 } else { 2 * index + 1 };
            let shift = |tiling: usize| (tiling * units % tilings) as f64 / tilings as f64;
            let (wraps, shifts) = (has_angle && index == 0, (0..tilings).map(shift).collect());
            Axis { variable: variable.clone(), tiles, wraps, shifts }
        };
        let axes = variables.iter().zip(tiles).enumerate().map(axis).collect();
        Self { per_tiling: tiles.iter().map(|tiles| tiles + 1).product(), axes, tilings }
    }

    pub fn tilings(&self) -> usize {
        self.tilings
    }

    pub fn count(&self) -> usize {
        self.tilings() * self.per_tiling
    }

    /// Writes the state's tile in each tiling, as a feature of 1.
    pub fn find(&self, state: &[f64], features: &mut Vec<(usize, f64)>) {
        features.extend((0..self.tilings).map(|tiling| (tiling, 1.0)));
        for (axis, &x) in self.axes.iter().zip(state) {
            // A shift carries the state into the next tile, or leaves it where it is.
            let place = axis.variable.share(x) * axis.tiles as f64;
            let unshifted = whole(place).min(axis.tiles);
            let border = (unshifted + 1) as f64;
            let wrapped = |along| if axis.wraps && along >= axis.tiles { 0 } else { along };
            let [this, next] = [unshifted, axis.tiles.min(unshifted + 1)].map(wrapped);
            for ((tile, _), shift) in features.iter_mut().zip(&axis.shifts) {
                let along = if place + shift < border { this } else { next };
                *tile = *tile * (axis.tiles + 1) + along;
            }
        }
    }

    pub fn corners(&self, tile: usize) -> [Point; 2] {
        let tiling = tile / self.per_tiling;
        [0.0, 1.0].map(|side| {
            let mut stride = self.per_tiling;
            let edge = |Axis { variable, tiles, shifts, .. }: &Axis| {
                stride /= tiles + 1;
                let along = (tile / stride % (tiles + 1)) as f64;
                let inward = if variable.discrete { 1e-9 * (1.0 - 2.0 * side) } else { 0.0 };
                variable.at((along + side - shifts[tiling]) / *tiles as f64 + inward)
            };
            self.axes.iter().map(edge).collect()
        })
    }

    /// Of the first tiling, along a continuous variable.
    pub fn borders(&self, variable: usize) -> impl Iterator<Item = f64> {
        let axis = self.axes.get(variable).filter(|axis| !axis.variable.discrete);
        axis.into_iter().flat_map(|Axis { variable, tiles, .. }| {
            (1..*tiles).map(move |i| variable.at(i as f64 / *tiles as f64))
        })
    }
}
