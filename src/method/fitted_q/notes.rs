//! The trace of one iteration: its first targets, its first cuts, and one query of the new tree.

use super::batch::Batch;
use crate::method::outcomes::Target;
use crate::method::trace::{Trace, note};
use crate::model::tree::{Grower, Growth, Tree};
use crate::settings::{Value, record};
use crate::space::join;

/// Enough samples to show where the cuts fall.
const SHOWN_SAMPLES: usize = 300;

pub fn targets(trace: &mut Trace, batch: &Batch, first: &[Target], grower: &Grower, gamma: f64) {
    for (number, &Target { reward, max_next, value }) in first.iter().enumerate() {
        let (input, next, target) =
            (batch.inputs.get(number), batch.outcomes.next(number), grower.given_targets[number]);
        note!(trace, "sampleTarget", { number, input, next, reward, gamma, max_next, bonus: target - value, target });
    }
    let count = batch.inputs.len();
    // An even stride would pick out one stripe of a Halton sequence.
    let stride = (count / SHOWN_SAMPLES / 210 * 210) + 1;
    let shown = (0..count).step_by(stride).take(SHOWN_SAMPLES);
    let sample = |k| record! { input: batch.inputs.get(k), target: grower.given_targets[k] };
    note!(trace, "targets", { count, samples: Value::list(shown.map(sample)) });
}

pub fn growth(trace: &mut Trace, nodes: &[Growth]) {
    let describe = |&Growth { count, mean, squared_error, .. }: &Growth| record! { count, mean, squared_error };
    for node in nodes {
        let child = |side| nodes.iter().find(|child| child.place == 2 * node.place + side);
        match (node.split, child(1), child(2)) {
            (Some((variable, cut)), Some(below), Some(above)) => {
                let gain = node.squared_error - below.squared_error - above.squared_error;
                note!(trace, "cut", { place: node.place, variable, cut, below: describe(below), above: describe(above), gain });
            }
            (None, ..) => {
                note!(trace, "leaf", { place: node.place, count: node.count, mean: node.mean, first_targets: &node.targets[..] })
            }
            _ => {}
        }
    }
}

pub fn query(trace: &mut Trace, tree: &Tree, state: &[f64]) {
    note!(trace, "grown", { nodes: tree.size() });
    let mut ends = Vec::new();
    let branches = tree.branches(state);
    for (place, branch) in branches.iter().enumerate() {
        let Some((split, Some(value))) = branch.as_ref().map(|branch| (branch.split, branch.value))
        else {
            continue;
        };
        match split.filter(|_| 2 * place + 2 < branches.len()) {
            Some((variable, cut)) => note!(trace, "descend", { state, place, variable, cut }),
            None => ends.push(record! { place, value }),
        }
    }
    let best = tree.best(state);
    note!(trace, "answer", { query: join(state, &best.action), ends: Value::list(ends), best_value: best.value });
}
