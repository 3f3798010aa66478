//! One step of the network, line by line. It follows the batch's first sample, which is the
//! step's own transition, and one weight.

use super::algorithm::{Fit, Gradient};
use super::replay::Sample;
use crate::method::online::Environment;
use crate::method::td::Target;
use crate::method::trace::shared::*;
use crate::method::trace::*;
use crate::model::Estimate;
use crate::model::network::optimiser::Adam;
use crate::model::network::{Head, Network, Parabola, Perceptron};
use crate::problem::Transition;
use crate::settings::{Value, record};
use crate::space::{join, point};

const BATCH: Statement = Statement::new("batch", "Store it, and draw a batch from the replay");
const FORWARD: Statement = Statement::new("forward", "Pass s through the network");
const FOLLOWS: Statement = Statement::new("follows", "Value what follows, by the target network");
const ERROR: Statement = Statement::new("error", "Work out the error δ");
const SLOPE: Statement = Statement::new("slope", "Find the loss’s slope g along each weight");
const DESCEND: Statement = Statement::new("descend", "Move each weight against its slope");
const UPDATE: Statement = Statement::new("update", "Q moves here, and far from here");
const COPY: Statement =
    Statement::new("copy", "Copy the network into the target network").optional();

pub const LESSON: Lesson = Lesson {
    pseudocode: &[
        CHOOSE, MOVE, BATCH, FORWARD, FOLLOWS, TARGET, ERROR, SLOPE, DESCEND, UPDATE, COPY,
    ],
    headlines: &[UPDATE],
    pencil: r#"{
        "seed": 1,
        "problem": { "kind": "line" },
        "method": {
            "kind": "network", "gamma": 0.9, "steps": 12, "alpha": 0.1, "explore": 1,
            "candidates": 3, "hidden": [2], "optimiser": "plain", "replay": 0, "targetEvery": 0
        }
    }"#,
};

fn numbers(row: &[f32]) -> Vec<f64> {
    row.iter().map(|&x| x.into()).collect()
}

/// The output that Q(s, a) follows one for one: its action's, or V.
fn output_of(q: &Network, action: &[f64]) -> usize {
    if q.layout.head == Head::Grid { q.layout.actions.nearest(action) } else { 0 }
}

/// An output's bias. Its slope needs no more than δ.
fn bias(weights: &Perceptron, output: usize) -> f64 {
    weights.layers[weights.layers.len() - 1].biases.row(0)[output].into()
}

/// Q(s, a) as the head reads it off the last hidden layer `h`, or off the parabola's `outputs`.
fn head_formula(q: &Network, h: &[f32], outputs: &[f32], taken: &[f64]) -> (Formula, &'static str) {
    let (layout, output) = (&*q.layout, output_of(q, taken));
    let (sum, symbols) = if layout.head == Head::Grid {
        let last = &q.weights.layers[q.weights.layers.len() - 1].weights;
        let product = |(unit, &h): (usize, &f32)| {
            formula!("{}·{}", value("", last.row(unit)[output].into()), f64::from(h))
        };
        let products = Formula::series(h.iter().enumerate().map(product).collect(), " + ", 8);
        let sum = formula!("{} + {}", value("", bias(&q.weights, output)), products);
        (sum, ["b + Σ w·h", "(b + Σ w·h) / scale"])
    } else {
        let fall = |(i, &a): (usize, &f64)| {
            let Parabola { peak, curvature, .. } = Parabola::along(i, outputs);
            let a = action("", &[layout.shape.action[i].scaled(a)]);
            formula!("{}·({} − {})²", curvature, a, peak)
        };
        let falls = Formula::series(taken.iter().enumerate().map(fall).collect(), " − ", 3);
        let sum = formula!("{} − {}", value("", outputs[0].into()), falls);
        (sum, ["V − p·(a − μ)²", "(V − p·(a − μ)²) / scale"])
    };
    match layout.scale {
        1.0 => (sum, symbols[0]),
        scale => (formula!("({}) / {}", sum, scale), symbols[1]),
    }
}

/// Says what the symbols of [`head_formula`] stand for.
fn hidden_layer(q: &Network, h: &[f32]) -> Formula {
    let symbols = match q.layout.head {
        Head::Grid => "The output for a has a bias b, and a weight w for each h.",
        Head::Parabola => "From it come a parabola’s top V, its peak μ and its curvature p.",
    };
    formula!(
        "The last hidden layer gives h = ({}). {}",
        Formula::values(&numbers(h)),
        Formula::from(symbols)
    )
}

pub fn batch(trace: &mut Trace, batch: &[Sample], stored: usize) {
    let inputs = || batch.iter().map(|sample| join(sample.state, sample.action));
    let words = match batch.len() {
        1 => "The batch is this transition alone.".into(),
        size => formula!("This transition, and {} drawn from the {} stored.", size - 1, stored),
    };
    let dots: Vec<_> = inputs().skip(1).map(|at| Mark::dot(&at, Role::Target, "", 0.25)).collect();
    trace
        .line(BATCH, record! { batch: Value::list(inputs()), stored })
        .remark(words)
        .also_marks(&dots);
}

pub fn forward(trace: &mut Trace, q: &Network, transition: &Transition, found: &Gradient) {
    let (pass, old_q) = (&found.pass, found.fits[0].q);
    let h = pass.activations[pass.activations.len() - 2].row(0);
    let (sum, symbols) = head_formula(q, h, pass.outputs(0), &transition.action);
    trace
        .line(FORWARD, record! { q: old_q, hidden: &numbers(h)[..] })
        .given(hidden_layer(q, h))
        .works_out(value("Q(s, a)", old_q), sum)
        .in_symbols(symbols);
}

pub struct Ahead<'a> {
    /// The network, and the one that values what follows.
    pub networks: [&'a Network; 2],
    pub kind: Target,
    pub next_value: f64,
    pub gamma: f64,
}

impl Ahead<'_> {
    pub fn explain(&self, env: &mut Environment, step: &Transition, sample: &Sample, fit: &Fit) {
        let &Self { networks: [q, q_hat], kind, next_value, gamma } = self;
        let (pass, best) = (q_hat.forward_one(sample.next), q_hat.best(sample.next));
        let mean = super::mean_at_random(q_hat, pass.outputs(0), env.explorer);
        let chosen = match kind {
            Target::Sarsa => point(sample.next_action),
            Target::Double => q.best(sample.next).action,
            Target::Max | Target::Expected => best.action,
        };
        let max_next = if sample.terminal { 0.0 } else { best.value };
        let follows = || value(kind.symbol(), next_value);
        let rate = || number("ε", env.explorer.epsilon());
        let (max, mean) = (value("max", max_next), value("mean at random", mean));
        let mix = formula!("(1 − {})·{} + {}·{}", rate(), max, rate(), mean);

        let line = env.trace.line(FOLLOWS, record! { max_next, next_value });
        match kind {
            _ if sample.terminal => line.remark(NOTHING_FOLLOWS.into()),
            Target::Expected => line.works_out(follows(), mix),
            Target::Max if q.layout.head == Head::Grid => {
                let row: Vec<_> =
                    numbers(pass.outputs(0)).iter().map(|x| x / q.layout.scale).collect();
                line.works_out(follows(), Formula::maximum(&row)).in_symbols("the highest output")
            }
            _ => line.remark(formula!("At {}, {}", action("a′", &chosen), follows())),
        };
        if !sample.terminal {
            line.draws(curve_next(step, chosen));
        }

        let &Fit { q: old_q, target: y } = fit;
        let sum = formula!("{} + {}·{}", reward(sample.reward), number("γ", gamma), follows());
        env.trace
            .line(TARGET, record! { gamma, target: y })
            .works_out(target("y", y), sum)
            .draws(curve_here(step))
            .draws(Drawing::Target { value: y });
        let difference = formula!("{} − {}", target("y", y), value("Q(s, a)", old_q));
        env.trace
            .line(ERROR, record! { delta: y - old_q })
            .works_out(target("δ", y - old_q), difference);
    }
}

/// `adam` has its means after this update, and the update's number.
pub fn descent(
    trace: &mut Trace,
    [before, after]: [&Network; 2],
    Transition { state: s, action: a, .. }: &Transition,
    Gradient { fits, slopes, .. }: &Gradient,
    alpha: f64,
    adam: Option<(&Adam, usize)>,
) {
    let (output, scale) = (output_of(before, a), before.layout.scale);
    let g = bias(slopes, output);
    let (errors, size) = (-g * fits.len() as f64 / scale, fits.len() as f64);
    let formula = match (size, scale) {
        (1.0, 1.0) => formula!("−1·{}", target("δ", errors)),
        _ => formula!(
            "−{}·{} / {}",
            number("scale", scale),
            target("Σ δ", errors),
            number("batch", size)
        ),
    };
    trace
        .line(SLOPE, record! { slope: g })
        .given("The loss is the mean of ½·δ². Take the bias b of the output for a.".into())
        .works_out(number("g", g), formula);

    let [old, new] = [before, after].map(|q| bias(&q.weights, output));
    let (b, rate) = (value("b", old), number("α", alpha));
    trace.remember(before);
    let line = trace.line(DESCEND, record! { alpha, bias: old, new_bias: new }).changes_q();
    let step = match adam {
        None => number("g", g).into(),
        Some((adam, update)) => {
            let [for_m, for_v] = Adam::corrections(update);
            let root = (for_v * bias(&adam.mean_square, output)).sqrt() + Adam::EPSILON;
            line.given("Adam keeps running means m of g, and v of g².".into());
            formula!("{} / {}", number("m", for_m * bias(&adam.mean, output)), number("√v", root))
        }
    };
    line.works_out(value("new b", new), formula!("{} − {}·{}", b, rate, step));

    let pass = after.forward_one(s);
    let h = pass.activations[pass.activations.len() - 2].row(0);
    let (new_q, (sum, symbols)) = (after.q(s, a), head_formula(after, h, pass.outputs(0), a));
    trace
        .line(UPDATE, record! { new_q })
        .given("Each weight has moved by its own slope, so h is new too.".into())
        .works_out(value("new Q(s, a)", new_q), sum)
        .in_symbols(symbols);
}

pub fn copy(trace: &mut Trace, is_copied: bool) {
    if is_copied {
        trace.line(COPY, record! {}).remark("Targets hold still until the next copy.".into());
    }
}
