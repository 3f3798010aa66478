//! A number that may change as a run goes on.

use super::form::Setting;
use super::{Form, Range, Value};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub enum Schedule {
    Constant(f64),
    /// Changes by the same factor at every step.
    Geometric {
        from: f64,
        to: f64,
    },
    /// Stays at `from` for `hold` steps, then closes in on `to`.
    Exponential {
        from: f64,
        to: f64,
        hold: f64,
        rate: f64,
    },
}

impl Schedule {
    /// The value after `step` of a run's `steps`.
    pub fn at(&self, step: usize, steps: usize) -> f64 {
        let (step, steps) = (step as f64, steps as f64);
        match *self {
            Self::Constant(value) => value,
            Self::Geometric { from, to } => from * libm::pow(to / from, step / steps),
            Self::Exponential { from, hold, .. } if step <= hold => from,
            Self::Exponential { from, to, hold, rate } => {
                to + (from - to) * libm::exp(-rate * (step - hold) / (steps - hold))
            }
        }
    }
}

impl Setting<'_> {
    pub fn schedule(self, default: f64, range: Range) -> Result<Schedule> {
        if let Some(given @ Value::Map(_)) = &self.given {
            let read = |form: &mut Form| read(form, &self.label, self.help, default, range);
            return self.form.nest(self.key, given, read);
        }
        let constant = |given: &Value| range.admit(given).map(Schedule::Constant);
        self.read(Value::Number(default), format!("{range}, or a schedule"), vec![], constant)
    }
}

fn read(
    form: &mut Form,
    label: &str,
    help: &'static str,
    default: f64,
    range: Range,
) -> Result<Schedule> {
    const SMALLEST: f64 = 1e-12;
    let part = |name: &str| format!("{label}: {name}");
    let from = form.setting("from", &part("at first"), help).number(default, range)?;
    let to = form
        .setting("to", &part("at last"), "The value that it heads for.")
        .number(default, range)?;
    let is_geometric = form
        .setting(
            "kind",
            &part("schedule"),
            "Geometric changes by a fixed factor a step; exponential waits, then closes in.",
        )
        .choice(&[("geometric", true), ("exponential", false)])?;
    if is_geometric {
        return match [("from", from), ("to", to)].into_iter().find(|&(_, end)| end < SMALLEST) {
            Some((key, end)) => Err(Error::must_be(
                &form.path_of(key),
                "at least 1e-12 in a geometric schedule",
                Value::Number(end),
            )),
            None => Ok(Schedule::Geometric { from, to }),
        };
    }
    let hold = form
        .setting("hold", &part("hold"), "Steps before it starts to change.")
        .number(0.0, Range::whole(0, u32::MAX.into()))?;
    let rate = form
        .setting(
            "rate",
            &part("rate"),
            "The gap to the last value shrinks by e to this power over the run.",
        )
        .number(5.0, Range::closed(0.0, 1000.0))?;
    Ok(Schedule::Exponential { from, to, hold, rate })
}
