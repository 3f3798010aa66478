//! Semi-gradient learning of Q(s, a) = w·x(s, a) (Sutton and Barto, §10.1 and §12.7). Each step
//! acts, values what follows by one of the four targets, and then learns.

use crate::error::Result;
use crate::method::online::Environment;
use crate::method::td::{Bootstrap, Eligibility};
use crate::model::linear::{Active, Linear};
use crate::problem::Transition;

/// Choose a at s, where `row` is Q(s, ·): at random with chance ε, or else the best.
pub fn choose(q: &Linear, row: &[f64], env: &mut Environment) -> usize {
    env.choose(&q.layout.actions, row)
}

/// Take a, and observe r and s′.
#[inline(always)]
pub fn take(q: &Linear, action: usize, env: &mut Environment) -> Result<Transition> {
    env.take(q.layout.actions.points[action])
}

/// δ = r + γ·Q(s′, a′) − Q(s, a)
pub fn error(q: f64, reward: f64, next: Bootstrap, gamma: f64) -> TdError {
    let target = reward + gamma * next.value;
    TdError { q, target, delta: target - q }
}

/// The step size for one weight, with which Q(s, a) moves by the share α of δ.
pub fn step_size(alpha: f64, x: &Active, action: usize) -> f64 {
    let squared_length: f64 = x.of(action).map(|(_, x)| x * x).sum();
    if squared_length > 0.0 { alpha / squared_length } else { 0.0 }
}

/// w ← w + α·δ·x(s, a)
pub fn learn(q: &mut Linear, x: &Active, action: usize, alpha: f64, delta: f64) {
    for (weight, x) in x.of(action) {
        q.weights[weight] += alpha * delta * x;
    }
}

/// With λ > 0, the traces z take the place of x(s, a). A tile's trace is replaced, not added to.
pub fn mark_eligible(z: &mut Eligibility, x: &Active, action: usize, replaces: bool) {
    for (weight, x) in x.of(action) {
        z.set(weight, if replaces { x } else { z.of(weight) + x });
    }
}

/// w ← w + α·δ·z
pub fn learn_along_traces(q: &mut Linear, z: &Eligibility, alpha: f64, delta: f64) {
    for (weight, z) in z.iter() {
        q.weights[weight] += alpha * delta * z;
    }
}

pub struct TdError {
    pub q: f64,
    pub target: f64,
    pub delta: f64,
}
