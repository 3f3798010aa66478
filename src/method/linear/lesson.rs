//! One step of linear learning, line by line.

use super::algorithm::TdError;
use crate::method::online::Environment;
use crate::method::td::Eligibility;
use crate::method::td::lesson::{self, Lookahead, TRACES};
use crate::method::trace::shared::*;
use crate::method::trace::*;
use crate::model::linear::{Features, Linear};
use crate::model::{Estimate, sorted_by};
use crate::problem::Transition;
use crate::settings::{Value, record};

const SUM: Statement = Statement::new("sum", "Add up the active features’ weights");
const FOLLOWS: Statement = Statement::new("follows", "Value what follows, from Q at s′");
const ERROR: Statement = Statement::new("error", "Work out the error δ");
const WEIGHTS: Statement = Statement::new("weights", "Move each active weight by its share of δ");
const UPDATE: Statement =
    Statement::new("update", "Q moves here, and wherever features are shared");

pub const LESSON: Lesson = Lesson {
    pseudocode: &[CHOOSE, MOVE, SUM, FOLLOWS, TARGET, ERROR, WEIGHTS, UPDATE, TRACES],
    headlines: &[UPDATE],
    pencil: r#"{
        "seed": 1,
        "problem": { "kind": "line" },
        "method": {
            "kind": "linear", "gamma": 0.9, "steps": 12, "alpha": 0.5, "explore": 1,
            "candidates": 3, "features": { "kind": "tiles", "tilings": 2, "tiles": 2 }
        }
    }"#,
};

/// The features that are active at (s, a): tiles light up, and Gaussians swell.
fn lights(q: &Linear, Transition { state, action, .. }: &Transition) -> Vec<Mark> {
    let features = &q.layout.features;
    let terms = q.terms(state, q.layout.actions.nearest(action));
    let light = |term: &crate::model::Entry| match features {
        Features::Tiles(tiles) => Some(Mark::tile(tiles.corners(term.number % tiles.count()))),
        Features::Radial { .. } if term.factor > 0.01 => {
            Some(Mark::dot(&term.input, Role::Value, "", 0.8 * term.factor.sqrt()))
        }
        _ => None,
    };
    terms.iter().filter_map(light).collect()
}

/// `q` is the estimate that learns, as the step found it.
pub fn error(
    env: &mut Environment,
    q: &Linear,
    transition: &Transition,
    ahead: &Lookahead,
    &TdError { q: old_q, target: y, delta }: &TdError,
) {
    let terms = q.terms(&transition.state, q.layout.actions.nearest(&transition.action));
    let here = Mark::point(&transition.state, Role::State, "s");
    env.trace
        .line(SUM, record! { q: old_q, terms: Value::list(terms.clone()) })
        .works_out(value("Q(s, a)", old_q), Formula::weighted_sum(&terms, Role::Value))
        .in_symbols("Σ w·x(s, a)")
        .marks(lights(q, transition))
        .also_marks(&[here]);
    ahead.value(env, FOLLOWS, transition);
    ahead.target(env.trace, transition);
    env.trace.line(ERROR, record! { delta }).works_out(
        target("δ", delta),
        formula!("{} − {}", target("y", y), value("Q(s, a)", old_q)),
    );
}

pub struct Update<'a> {
    pub before: &'a Linear,
    pub after: &'a Linear,
    pub alpha: f64,
    /// The step size of one weight.
    pub rate: f64,
    pub traces: &'a Eligibility,
}

impl Update<'_> {
    pub fn explain(&self, trace: &mut Trace, transition: &Transition, error: &TdError) {
        let (&Self { before, after, alpha, rate, traces }, delta) = (self, error.delta);
        let Transition { state: s, action: a, .. } = transition;
        let terms = before.terms(s, before.layout.actions.nearest(a));
        let squared_length: f64 = terms.iter().map(|term| term.factor * term.factor).sum();

        let line = trace.line(WEIGHTS, record! { alpha, rate, squared_length });
        line.marks(lights(before, transition)).also_marks(&lesson::trail(traces)).changes_q();
        if rate != alpha {
            let (alpha, length) = (number("α", alpha), number("‖x‖²", squared_length));
            line.given(formula!(
                "With {} and {}, each weight’s step size is α / ‖x‖².",
                alpha,
                length
            ));
        }
        if let Some(term) = sorted_by(&terms, |term| -term.factor.abs()).first() {
            let (w, rate) = (value("w", term.value), number("step size", rate));
            let new_weight = after.weights[term.number];
            // Traces that add up can make z larger than x.
            let z = if traces.lambda > 0.0 && !matches!(before.layout.features, Features::Tiles(_))
            {
                number("z", traces.of(term.number) + term.factor)
            } else {
                number("x", term.factor)
            };
            let sum = formula!("{} + {}·{}·{}", w, rate, target("δ", delta), z);
            line.works_out(value("new w", new_weight), sum);
        }

        let (new_q, moved) = (after.q(s, a), after.terms(s, after.layout.actions.nearest(a)));
        let line = trace.line(UPDATE, record! { new_q });
        if traces.lambda == 0.0 {
            let (q, rate) = (value("Q(s, a)", error.q), number("step size", rate));
            let length = number("‖x‖²", squared_length);
            let sum = formula!("{} + {}·{}·{}", q, rate, target("δ", delta), length);
            line.works_out(value("new Q(s, a)", new_q), sum);
        } else {
            line.works_out(value("new Q(s, a)", new_q), Formula::weighted_sum(&moved, Role::Value))
                .in_symbols("Σ w·x(s, a)");
        }
        lesson::traces(trace, traces, rate, delta);
    }
}
