//! Q(s, ·) at one state, from the samples whose kernels reach it.

use super::kernel;
use super::sweep::{Bump, Stretch, sweep};
use crate::model::{Best, sorted_by};
use crate::space::{self, MAX_ACTIONS, Point, Variable};

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub number: usize,
    /// The state's part of the kernel.
    pub nearness: f64,
    pub target: f64,
    action: [f64; MAX_ACTIONS],
}

impl Neighbour {
    /// Nothing, if the sample at `input`, a state and an action in a row, is out of reach.
    pub fn of(
        state: &[f64],
        widths: &[f64],
        number: usize,
        input: &[f64],
        target: f64,
    ) -> Option<Self> {
        let nearness = kernel(state, input, widths);
        let action = |i| input.get(state.len() + i).copied().unwrap_or(0.0);
        (nearness > 0.0).then(|| Self {
            number,
            nearness,
            target,
            action: std::array::from_fn(action),
        })
    }
}

pub struct Neighbourhood<'a> {
    pub neighbours: Vec<Neighbour>,
    pub variables: &'a [Variable],
    /// The kernel's reach along each action variable.
    pub widths: &'a [f64],
    /// Q where no sample is near.
    pub elsewhere: f64,
}

impl Neighbourhood<'_> {
    pub fn weight(&self, neighbour: &Neighbour, action: &[f64]) -> f64 {
        neighbour.nearness * kernel(action, &neighbour.action, self.widths)
    }

    pub fn q(&self, action: &[f64]) -> f64 {
        let (mut weighted, mut total) = (0.0, 0.0);
        for neighbour in &self.neighbours {
            let weight = self.weight(neighbour, action);
            weighted += weight * neighbour.target;
            total += weight;
        }
        if total > 0.0 { weighted / total } else { self.elsewhere }
    }

    pub fn best_of_all(&self, break_tie: impl FnMut(usize) -> usize) -> Best {
        let (low, high) = space::bounds(self.variables);
        self.best(&low, &high, break_tie)
    }

    /// The best action from `low` to `high`. It is exact for one action variable. For more, the
    /// exact search takes the variables in turn, from several starts.
    pub fn best(
        &self,
        low: &[f64],
        high: &[f64],
        mut break_tie: impl FnMut(usize) -> usize,
    ) -> Best {
        const STARTS: usize = 3;
        const ROUNDS: usize = 2;
        let middle: Point =
            (0..low.len()).map(|i| self.variables[i].nearest(0.5 * (low[i] + high[i]))).collect();
        let mut climb = |mut action: Point, rounds: usize| {
            for axis in (0..rounds).flat_map(|_| 0..low.len()) {
                action[axis] =
                    self.best_along(action, axis, (low[axis], high[axis]), &mut break_tie);
            }
            Best { action, value: self.q(&action) }
        };
        if low.len() == 1 || self.neighbours.is_empty() {
            return climb(middle, 1);
        }
        let ranked = sorted_by(&self.neighbours, |neighbour| -neighbour.target);
        let from_middle = climb(middle, ROUNDS);
        let others = ranked
            .iter()
            .take(STARTS)
            .map(|start| climb(space::point(&start.action[..low.len()]), ROUNDS));
        others.fold(from_middle, |best, other| if other.value > best.value { other } else { best })
    }

    fn best_along(
        &self,
        action: Point,
        axis: usize,
        bounds: (f64, f64),
        break_tie: &mut impl FnMut(usize) -> usize,
    ) -> f64 {
        pick(self.candidates(action, axis, bounds), break_tie).unwrap_or(action[axis])
    }

    /// Every place along one action variable at which Q could be highest.
    pub fn candidates(&self, action: Point, axis: usize, (low, high): (f64, f64)) -> Vec<Stretch> {
        let with = |value: f64| {
            let mut moved = action;
            moved[axis] = value;
            moved
        };
        if self.variables[axis].discrete {
            let levels = (0..=(high - low) as u32).map(|level| low + f64::from(level));
            levels.map(|level| Stretch::point(level, self.q(&with(level)))).collect()
        } else {
            let bump = |neighbour: &Neighbour| {
                let centre = neighbour.action[axis];
                Bump {
                    centre,
                    height: self.weight(neighbour, &with(centre)),
                    target: neighbour.target,
                }
            };
            let bumps = self.neighbours.iter().map(bump).filter(|bump| bump.height > 0.0);
            sweep(&bumps.collect::<Vec<_>>(), self.widths[axis], (low, high), self.elsewhere)
        }
    }
}

/// One of the highest stretches, and a place in it. Ties are common, and rounding blurs them.
fn pick(mut candidates: Vec<Stretch>, break_tie: &mut impl FnMut(usize) -> usize) -> Option<f64> {
    const PLACES: usize = 1001;
    let top = candidates.iter().map(|stretch| stretch.value).reduce(f64::max)?;
    candidates.retain(|stretch| stretch.value >= top - 1e-9 * top.abs());
    let Stretch { from, to, .. } = *candidates.get(break_tie(candidates.len()))?;
    Some((from + (to - from) * break_tie(PLACES) as f64 / (PLACES - 1) as f64).min(to))
}
