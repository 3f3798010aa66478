//! The exact maximum of a weighted mean along one variable (Carden, §2.5.2).
//!
//! Between two neighbouring edges of kernels, Q is a ratio of two quadratics. So its maximum is
//! at an edge, or at a root of the derivative's numerator, which is itself a quadratic.

use crate::model::sorted_by;

/// In kernel widths. At an outer edge Q is 0/0, so edges are tested this far inside.
const INSET: f64 = 1e-7;

#[derive(Clone)]
pub struct Bump {
    pub centre: f64,
    pub height: f64,
    pub target: f64,
}

/// A candidate for the maximum: one point, or a stretch on which Q is level.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    pub value: f64,
}

impl Stretch {
    pub fn point(at: f64, value: f64) -> Self {
        Self { from: at, to: at, value }
    }
}

/// Every candidate from `low` to `high`.
pub fn sweep(bumps: &[Bump], width: f64, (low, high): (f64, f64), elsewhere: f64) -> Vec<Stretch> {
    // All kernels are equally wide, so they end in the order in which they begin.
    let bumps = sorted_by(bumps, |bump| bump.centre);
    let middle = 0.5 * (low + high);
    let in_widths = |at: f64| (at - middle) / width;
    let edge = |bump: usize, side: f64| {
        bumps.get(bump).map_or(f64::INFINITY, |bump| bump.centre + side * width)
    };

    let mut active = Window::default();
    let mut candidates = Vec::with_capacity(4 * bumps.len() + 1);
    let (mut begun, mut ended, mut left) = (0, 0, low);
    while left < high {
        while edge(begun, -1.0) <= left {
            active.push(Sums::of(&bumps[begun], in_widths(bumps[begun].centre)));
            begun += 1;
        }
        while edge(ended, 1.0) <= left {
            active.pop();
            ended += 1;
        }
        let right = edge(begun, -1.0).min(edge(ended, 1.0)).min(high);
        let sums = active.total();
        let inset = |at: f64, inward: f64| {
            let is_open_bound = (at == low || at == high)
                && (begun == ended || sums.weight_at(in_widths(at)) > INSET * sums.weight[2].abs());
            if is_open_bound { at } else { at + inward * INSET * width }
        };
        let (from, to) = (inset(left, 1.0), inset(right, -1.0));
        left = right;
        if from > to {
            continue;
        }
        if begun == ended || sums.lowest == sums.highest {
            candidates.push(Stretch {
                from,
                to,
                value: if begun == ended { elsewhere } else { sums.highest },
            });
            continue;
        }
        let turns = sums.turning_points().map(|turn| middle + turn * width);
        let inside = turns.into_iter().filter(|&turn| from < turn && turn < to);
        candidates.extend(
            inside.chain([from, to]).map(|at| Stretch::point(at, sums.mean_at(in_widths(at)))),
        );
    }
    candidates
}

/// The two quadratics of a set of bumps, constant term first, and the range of their targets.
#[derive(Clone, Copy)]
struct Sums {
    weight: [f64; 3],
    weighted: [f64; 3],
    lowest: f64,
    highest: f64,
}

impl Default for Sums {
    fn default() -> Self {
        Self {
            weight: [0.0; 3],
            weighted: [0.0; 3],
            lowest: f64::INFINITY,
            highest: f64::NEG_INFINITY,
        }
    }
}

impl Sums {
    fn of(&Bump { height, target, .. }: &Bump, centre: f64) -> Self {
        let weight = [1.0 - centre * centre, 2.0 * centre, -1.0].map(|term| height * term);
        Self { weight, weighted: weight.map(|term| term * target), lowest: target, highest: target }
    }

    fn plus(&self, other: &Self) -> Self {
        Self {
            weight: [0, 1, 2].map(|i| self.weight[i] + other.weight[i]),
            weighted: [0, 1, 2].map(|i| self.weighted[i] + other.weighted[i]),
            lowest: self.lowest.min(other.lowest),
            highest: self.highest.max(other.highest),
        }
    }

    fn weight_at(&self, x: f64) -> f64 {
        self.weight[0] + x * (self.weight[1] + x * self.weight[2])
    }

    fn mean_at(&self, x: f64) -> f64 {
        let weighted = self.weighted[0] + x * (self.weighted[1] + x * self.weighted[2]);
        (weighted / self.weight_at(x)).max(self.lowest).min(self.highest)
    }

    /// Where the mean is level. A missing root is infinite or NaN, and so lies in no interval.
    fn turning_points(&self) -> [f64; 2] {
        let ([n0, n1, n2], [d0, d1, d2]) = (self.weighted, self.weight);
        let (a, half_b, c) = (n2 * d1 - n1 * d2, n2 * d0 - n0 * d2, n1 * d0 - n0 * d1);
        let far = -half_b - (half_b * half_b - a * c).sqrt().copysign(half_b);
        [far / a, c / far]
    }
}

/// A queue that knows its total. It never subtracts, which would leave rounding dust behind.
#[derive(Default)]
struct Window {
    newer: Vec<Sums>,
    newer_total: Sums,
    /// Oldest last. Each entry is summed with all those before it.
    older: Vec<Sums>,
}

impl Window {
    fn push(&mut self, sums: Sums) {
        self.newer_total = self.newer_total.plus(&sums);
        self.newer.push(sums);
    }

    fn pop(&mut self) {
        if self.older.is_empty() {
            let mut total = Sums::default();
            for sums in self.newer.drain(..).rev() {
                total = total.plus(&sums);
                self.older.push(total);
            }
            self.newer_total = Sums::default();
        }
        self.older.pop();
    }

    fn total(&self) -> Sums {
        self.older.last().map_or(self.newer_total, |older| older.plus(&self.newer_total))
    }
}
