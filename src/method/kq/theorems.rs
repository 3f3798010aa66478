//! Whether a run's settings meet the conditions of the slides' two theorems.

use super::search::Search;
use super::settings::{Settings, Update};
use crate::model::Exhibit;
use crate::settings::Schedule::{Constant, Power};

pub fn check(settings: &Settings) -> Exhibit {
    let (name, mut conditions) = match (settings.alpha, settings.beta, settings.budget) {
        (Constant(alpha), Constant(beta), budget) => {
            // A constant budget is C·α² for some C.
            let has_budget = matches!(budget, Constant(budget) if budget > 0.0);
            (
                "constant",
                vec![("order", 0.0 < alpha && alpha < beta && beta < 1.0), ("budget", has_budget)],
            )
        }
        (Power { from: alpha, power: a, scale }, Power { from: beta, power: b, .. }, budget) => {
            // Σ 1/tᵖ is finite exactly when p > 1.
            let follows_alpha = matches!(budget, Power { from, power, scale: same } if from > 0.0 && (power - 2.0 * a).abs() < 1e-9 && same == scale);
            let diverges = alpha > 0.0 && beta > 0.0 && a <= 1.0 && b <= 1.0;
            (
                "falling",
                vec![
                    ("sums", diverges),
                    ("squares", 2.0 * b > 1.0 && 2.0 * a - b > 1.0),
                    ("budget", follows_alpha),
                ],
            )
        }
        _ => ("neither", vec![("schedules", false)]),
    };
    conditions.extend([
        ("lambda", settings.lambda > 0.0),
        ("update", settings.update == Update::TwoPoint && settings.search != Search::Softmax),
    ]);
    Exhibit::Theorem { name, conditions }
}

#[cfg(test)]
mod tests {
    use crate::Lab;
    use crate::model::Exhibit;

    fn broken(method: &str) -> Vec<&'static str> {
        let lab = Lab::new(&format!(
            r#"{{ "problem": {{ "kind": "maze" }}, "method": {{ "kind": "kq", {method} }} }}"#
        ))
        .unwrap();
        let Some(Exhibit::Theorem { conditions, .. }) = lab.now.learner.theorem() else { panic!() };
        conditions.into_iter().filter(|(_, holds)| !holds).map(|(name, _)| name).collect()
    }

    #[test]
    fn names_the_conditions_that_do_not_hold() {
        let falling = |a: f64, b: f64, c: f64| {
            let power = |p| format!(r#"{{ "kind": "power", "from": 0.5, "power": {p} }}"#);
            broken(&format!(
                r#""alpha": {}, "beta": {}, "budget": {}"#,
                power(a),
                power(b),
                power(c)
            ))
        };
        assert!(broken(r#""alpha": 0.2, "beta": 0.5"#).is_empty());
        assert_eq!(broken(r#""alpha": 0.5, "beta": 0.5, "lambda": 0"#), ["order", "lambda"]);
        assert_eq!(
            broken(r#""alpha": { "kind": "geometric" }, "update": "hybrid""#),
            ["schedules", "update"]
        );
        assert!(falling(0.8, 0.55, 1.6).is_empty());
        assert_eq!(falling(0.75, 0.55, 1.5), ["squares"]);
        assert_eq!(falling(1.2, 0.6, 1.2), ["sums", "budget"]);
    }
}
