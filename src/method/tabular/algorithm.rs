//! Watkins's Q-learning (Carden, §1.2; Sutton and Barto, §6.5), and its kin with other targets.
//! Each step acts, and then learns.

use crate::error::Result;
use crate::method::online::Environment;
use crate::method::td::{Bootstrap, Eligibility};
use crate::model::Table;
use crate::problem::Transition;

/// Gives the transition, and the table's entry for (s, a).
pub fn act(table: &Table, env: &mut Environment) -> Result<(Transition, usize)> {
    // Choose a at s: at random with chance ε, or else the best in the row of s.
    let cell = table.cell(env.state()?);
    let choice = env.choose(&table.actions, table.row(cell));

    // Take a, and observe r and s′.
    Ok((env.take(table.actions.points[choice])?, table.entry_at(cell, choice)))
}

/// For Q-learning itself, `next` is max Q(s′, ·).
pub fn learn(
    table: &mut Table,
    (step, entry): (&Transition, usize),
    next: Bootstrap,
    [alpha, gamma]: [f64; 2],
) -> Update {
    // y = r + γ·max Q(s′, ·)
    let target = step.outcome.reward + gamma * next.value;

    // Q(s, a) ← (1 − α)·Q(s, a) + α·y
    let q = table.values[entry];
    let new_q = (1.0 - alpha) * q + alpha * target;
    table.values[entry] = new_q;

    Update { entry, alpha, target, q, new_q }
}

/// With λ > 0, every earlier entry moves too: Q ← Q + α·δ·z (Sutton and Barto, §12.7).
pub fn pass_back(table: &mut Table, traces: &mut Eligibility, update: &Update) {
    let delta = update.target - update.q;
    for (entry, z) in traces.iter().filter(|&(entry, _)| entry != update.entry) {
        table.values[entry] += update.alpha * delta * z;
    }
    traces.set(update.entry, 1.0);
}

/// The numbers of one update.
pub struct Update {
    pub entry: usize,
    pub alpha: f64,
    pub target: f64,
    pub q: f64,
    pub new_q: f64,
}
