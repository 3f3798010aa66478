//! One sweep of value iteration, line by line. It shows the point that changed most.

use super::grid_model::Solver;
use crate::method::trace::*;
use crate::model::{highest, middle_one};
use crate::problem::Problem;
use crate::settings::{Value, record};
use crate::space::join;

const EXPECT: Statement = Statement::new("expect", "Ask the model where each action leads");
const MAXIMISE: Statement = Statement::new("maximise", "Keep the best action’s value as V(s)");
const SWEEP: Statement = Statement::new("sweep", "Do the same at every other point");

pub const LESSON: Lesson = Lesson {
    pseudocode: &[EXPECT, MAXIMISE, SWEEP],
    headlines: &[SWEEP],
    pencil: r#"{
        "seed": 1,
        "problem": { "kind": "left-right" },
        "method": { "kind": "value-iteration", "iterations": 6 }
    }"#,
};

const SYMBOLS: &str = "Each outcome has a chance p, and V(s′) is the value so far of its state.";

/// `before` are the values that the solver's last sweep was made from.
pub fn explain(trace: &mut Trace, problem: &dyn Problem, solver: &Solver, before: &[f64]) {
    let lattice = &*solver.lattice;
    let state_at = |point: usize| problem.shape().state_of(&lattice.states.points[point]);
    let change = |point: usize| match problem.can_start_at(&state_at(point)) {
        true => (solver.values[point] - before[point]).abs(),
        false => -1.0,
    };
    let changes: Vec<f64> = (0..before.len()).map(change).collect();
    let point = highest(&changes, middle_one);

    let row: Vec<f64> = solver.actions_at(point).map(|ends| lattice.q(ends, before)).collect();
    let best = highest(&row, middle_one);
    let (s, a, gamma) = (state_at(point), lattice.actions.points[best], lattice.gamma);
    let (mut outcomes, mut terms) = (Vec::new(), Vec::new());
    for end in solver.actions_at(point).nth(best).unwrap_or_default() {
        let v = end.next.map_or(0.0, |place| lattice.interpolate(before, place));
        outcomes.push(record! { probability: end.probability, reward: end.reward, value: v });
        let (r, discount) = (reward(end.reward), number("γ", gamma));
        terms.push(formula!("{}·({} + {}·{})", end.probability, r, discount, value("", v)));
    }
    let outcomes = Value::List(outcomes);
    trace
        .line(EXPECT, record! { state: s, action: a, gamma, outcomes, new_q: row[best] })
        .given(formula!("{}, {}. {}", state("s", &s), action("a", &a), Formula::from(SYMBOLS)))
        .works_out(value("Q(s, a)", row[best]), Formula::series(terms, " + ", 5))
        .in_symbols("Σ p·(r + γ·V(s′))")
        .marks(vec![Mark::point(&join(&s, &a), Role::State, "s")])
        .draws(Drawing::Curve { state: s, action: a, is_next: false });

    let (old_value, new_value) = (before[point], solver.values[point]);
    trace
        .line(MAXIMISE, record! { row: &row[..], old_value, new_value })
        .works_out(value("V(s)", new_value), Formula::maximum(&row))
        .in_symbols("max Q(s, ·)")
        .remark(formula!("It was {}.", old_value));

    let (count, largest_change) = (before.len(), changes[point]);
    let points = Formula::plural(count, "point");
    trace
        .line(SWEEP, record! { count, largest_change })
        .remark(formula!("Of {}, this one changed most: by {}.", points, largest_change))
        .changes_q();
}
