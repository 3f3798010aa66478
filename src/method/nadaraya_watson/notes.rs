//! The lines of the trace that show how the cards answer a question.

use crate::method::trace::{TURNS, Trace, note};
use crate::model::smoothing::{Cards, Neighbour, Neighbourhood};
use crate::model::{Best, Entry, sorted_by};
use crate::settings::Value;
use crate::space;

/// The window at s′, the candidates for a′, and the weighted mean at the best of them.
pub fn search(trace: &mut Trace, cards: &Cards, near: &Neighbourhood, best: Best) {
    note!(trace, "window", { widths: cards.widths, near_count: near.neighbours.len() });
    let bounds = (near.variables[0].min, near.variables[0].max);
    let candidates = near.candidates(best.action, 0, bounds).into_iter();
    let places =
        candidates.map(|stretch| space::point(&[0.5 * (stretch.from + stretch.to), stretch.value]));
    note!(trace, "candidates", { candidates: Value::list(places), best_next: best.action });

    let entry = |card: &Neighbour| Entry {
        number: card.number,
        input: space::point(cards.input(card.number)),
        value: card.target,
        factor: near.weight(card, &best.action),
    };
    let weighed: Vec<Entry> =
        near.neighbours.iter().map(entry).filter(|card| card.factor > 0.0).collect();
    let weighed = sorted_by(&weighed, |card| -card.factor);
    for card in weighed.iter().take(TURNS) {
        note!(trace, "weigh", { card: card.clone() });
    }
    note!(trace, "mean", { cards: Value::list(weighed), max_next: best.value });
}
