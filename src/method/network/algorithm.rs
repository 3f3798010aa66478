//! Deep Q-learning (Mnih et al., 2015, algorithm 1). With the parabola head it is NAF (Gu et al.,
//! 2016). Each step acts, stores the transition, and then learns from a batch of stored ones.

use super::replay::Sample;
use crate::error::Result;
use crate::method::explorer::Explorer;
use crate::method::online::Environment;
use crate::method::td::Target;
use crate::model::Estimate;
use crate::model::network::{Matrix, Network, Pass, Perceptron};
use crate::problem::Transition;
use crate::space::Point;

/// With chance ε a random action, or else argmax Q(s, ·).
pub fn choose(q: &Network, state: &[f64], env: &mut Environment) -> Point {
    match env.planned().or_else(|| env.explore()) {
        Some(action) => q.nearest_action(&action),
        None => q.best(state).action,
    }
}

pub fn act(q: &Network, env: &mut Environment) -> Result<Transition> {
    let state = *env.state()?;
    let action = choose(q, &state, env);
    env.take(action)
}

/// What follows each sample, by the target network Q̂. For DQN itself, max Q̂(s′, ·).
pub fn next_values(
    [q, q_hat]: [&Network; 2],
    batch: &[Sample],
    kind: Target,
    explorer: &Explorer,
) -> Vec<f64> {
    let next_states = || batch.iter().map(|sample| sample.next);
    let ahead = q_hat.forward(next_states());
    let chooser = (kind == Target::Double).then(|| q.forward(next_states()));
    let value = |(j, sample): (usize, &Sample)| match (kind, ahead.outputs(j), &chooser) {
        _ if sample.terminal => 0.0,
        (_, outputs, Some(chooser)) => {
            q_hat.q_from(outputs, &q.best_from(chooser.outputs(j)).action)
        }
        (Target::Sarsa, outputs, _) => q_hat.q_from(outputs, sample.next_action),
        (Target::Expected, outputs, _) => {
            let mean = super::mean_at_random(q_hat, outputs, explorer);
            Target::expectation(explorer, q_hat.value_from(outputs), mean)
        }
        (_, outputs, _) => q_hat.value_from(outputs),
    };
    batch.iter().enumerate().map(value).collect()
}

/// The gradient of the mean of ½·(y − Q(s, a))², with y = r + γ·(what follows) held fixed.
pub fn gradient(q: &Network, batch: &[Sample], next_values: &[f64], gamma: f64) -> Gradient {
    let (layout, pass) = (&*q.layout, q.forward(batch.iter().map(|sample| sample.state)));
    let mut slopes = Matrix::zeros(batch.len(), pass.outputs(0).len());
    let mut fits = Vec::with_capacity(batch.len());
    for (j, (sample, next_value)) in batch.iter().zip(next_values).enumerate() {
        let (outputs, row) = (pass.outputs(j), slopes.row_mut(j));
        let note = |output: usize, slope: f64| row[output] = slope as f32;
        let q =
            layout.head.q_and_slopes(&layout.actions, outputs, sample.action, note) / layout.scale;
        let target = sample.reward + gamma * next_value;
        let pull = ((q - target) * layout.scale / batch.len() as f64) as f32;
        row.iter_mut().for_each(|slope| *slope *= pull);
        fits.push(Fit { q, target });
    }
    let slopes = Perceptron::gradient(&pass, &q.weights.backward(&pass, slopes));
    Gradient { pass, fits, slopes }
}

/// Q(s, a) and y, for one sample.
pub struct Fit {
    pub q: f64,
    pub target: f64,
}

pub struct Gradient {
    pub pass: Pass,
    pub fits: Vec<Fit>,
    /// The slope of the loss along each weight.
    pub slopes: Perceptron,
}
