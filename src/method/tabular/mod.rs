//! Q-learning with a table. On a continuous problem it runs on a grid.

mod algorithm;
mod lesson;
mod settings;

use super::common::read_gamma_up_to_one;
use super::explorer::Explorer;
use super::learner::{Activity, Inspect, Learner, Method, Piece, Reader, Resume};
use super::online::{Agent, Environment, Online};
use super::td::lesson::Lookahead;
use super::td::{Eligibility, Pair, Target};
use super::trace::Lesson;
use crate::archive::Archive;
use crate::error::{Result, Stop, filled};
use crate::model::{Estimate, Table, highest};
use crate::problem::Transition;
use crate::random::Random;
use crate::settings::{Form, Schedule};
use crate::space::Shape;
use std::any::Any;

pub const METHOD: Method = Method {
    kind: "tabular",
    title: "Table",
    unit: ["entry", "entries"],
    marks: Some("cells"),
    reader: Reader::ModelFree(read),
};

#[derive(Clone)]
struct Tabular {
    gamma: f64,
    alpha: Schedule,
    target: Target,
    traces: Eligibility,
    table: Table,
    pair: Pair<Table>,
    /// How often each entry has been updated.
    visits: Vec<u32>,
}

fn read(form: &mut Form, shape: &Shape, random: Random) -> Result<Box<dyn Learner>> {
    let gamma = read_gamma_up_to_one(form, shape)?;
    let explorer = Explorer::read(form, if shape.is_finite() { 2000 } else { 200_000 })?;
    let (alpha, table) = (settings::read_alpha(form)?, settings::read_table(form, shape)?);
    let (target, traces) = (Target::read(form)?, Eligibility::read(form)?);
    let pair = Pair::new(target, &table);
    let visits = filled(0, table.size(), "method.cells")?;
    let agent = Tabular { gamma, alpha, target, traces, table, pair, visits };
    Ok(Box::new(Online { agent, explorer, random }))
}

impl Tabular {
    /// Counts a visit, and gives its α. A power schedule runs on the entry's own visits.
    fn step_size(&mut self, entry: usize, env: &Environment) -> f64 {
        let visits = &mut self.visits[entry];
        let earlier = std::mem::replace(visits, *visits + 1);
        match self.alpha {
            Schedule::Power { .. } => self.alpha.at(earlier as usize, env.explorer.steps),
            _ => env.now(&self.alpha),
        }
    }
}

fn is_greedy(table: &Table, Transition { state, action, .. }: &Transition) -> bool {
    let row = table.row_of(state);
    table.q(state, action) == row[highest(row, |_| 0)]
}

impl Agent for Tabular {
    fn step(&mut self, env: &mut Environment) -> Result<Piece, Stop> {
        let (transition, entry) = algorithm::act(&self.table, env)?;
        let alpha = self.step_size(entry, env);
        let Self { gamma, target: kind, traces, table, pair, .. } = self;
        if traces.lambda > 0.0 && kind.is_off_policy() && !is_greedy(table, &transition) {
            // What follows an exploring action says nothing of the greedy policy before it.
            traces.clear();
        }
        let before = env.trace.is_on.then(|| (table.clone(), traces.clone()));

        let (learner, other) = pair.toss(table, env.random);
        let row = learner.row_of(&transition.outcome.next);
        let by_other = |index| other.map_or(0.0, |it| it.row_of(&transition.outcome.next)[index]);
        let next = kind.bootstrap((&transition, &learner.actions), row, by_other, env);
        let row = before.is_some().then(|| row.to_vec());

        let update = algorithm::learn(learner, (&transition, entry), next, [alpha, *gamma]);
        if traces.lambda > 0.0 {
            algorithm::pass_back(learner, traces, &update);
        }
        pair.average(table, traces.iter().chain([(entry, 1.0)]));
        if traces.lambda > 0.0 {
            traces.fade(*gamma, &transition);
        }

        env.trace.error = update.target - update.q;
        env.trace.is_reshaped = update.new_q != update.q;
        if let Some(((before, traces), row)) = before.as_ref().zip(row.as_ref()) {
            let (actions, target) = (&*table.actions, update.target);
            let ahead = Lookahead { kind: *kind, actions, row, next, gamma: *gamma, target };
            lesson::explain(env, (before, traces), &transition, &ahead, &update);
        }
        Ok(Piece::Transition(transition))
    }

    fn estimate(&self) -> &dyn Estimate {
        &self.table
    }

    fn gamma(&self) -> f64 {
        self.gamma
    }
}

impl Resume for Tabular {
    fn adopt(&mut self, fresh: &dyn Any) {
        let Some(fresh) = fresh.downcast_ref::<Self>() else { return };
        (self.gamma, self.alpha) = (fresh.gamma, fresh.alpha);
        self.traces.adopt(&fresh.traces);
    }

    fn archive(&mut self, archive: &mut Archive, _: &Shape) -> Result<()> {
        archive.numbers("table", &mut self.table.values, self.visits.len())?;
        self.pair.archive(archive, self.visits.len())?;
        self.traces.archive(archive, self.visits.len())?;
        archive.counts("visits", &mut self.visits)
    }

    fn footprint(&self) -> usize {
        (20 + self.pair.bytes_per_weight()) * self.table.size() + self.traces.bytes()
    }
}

impl Inspect for Tabular {
    fn lesson(&self, _: Activity) -> Lesson {
        lesson::lesson(self.target)
    }
}
