//! KQ-Learning (Tolstaya, Koppel, Stump and Ribeiro, 2018). [`Kq::update`] follows the slides'
//! algorithm line for line.

mod search;
mod settings;
mod theorems;

use super::explorer::Explorer;
use super::trace::{Trace, note};
use super::{Learner, Phase, Piece, check_plausible, read_gamma};
use crate::archive::Archive;
use crate::error::{Result, Stop};
use crate::model::kernel::{Bumps, Dictionary, Verdict};
use crate::model::{Estimate, Exhibit};
use crate::problem::{Problem, Shape, Transition};
use crate::random::Random;
use crate::settings::{Form, Value};
use crate::space::{Grid, join};
use settings::{Settings, Update};
use std::any::Any;

const MAX_POINTS: usize = 2000;

#[derive(Clone)]
struct Kq {
    gamma: f64,
    settings: Settings,
    explorer: Explorer,
    random: Random,
    dictionary: Dictionary,
    /// The running mean of the temporal difference δ.
    z: f64,
    largest_reward: f64,
}

pub fn read(form: &mut Form, shape: &Shape, random: Random) -> Result<Box<dyn Learner>> {
    let gamma = read_gamma(form, shape)?;
    let explorer = Explorer::read(form, 20_000)?;
    let settings = Settings::read(form, shape)?;
    let bumps = Bumps::new(&settings.bandwidth, Grid::new(&shape.action, settings.candidates));
    Ok(Box::new(Kq {
        gamma,
        settings,
        explorer,
        random,
        dictionary: Dictionary::new(bumps),
        z: 0.0,
        largest_reward: 0.0,
    }))
}

impl Kq {
    fn update(&mut self, transition: &Transition, trace: &mut Trace) -> Result<(), Stop> {
        let Transition { state, action, outcome, .. } = transition;
        let Settings { alpha, beta, budget, lambda, update, search, temperature, .. } =
            self.settings;
        let [alpha, beta, budget] =
            [alpha, beta, budget].map(|schedule| self.explorer.now(&schedule));
        let gamma = self.gamma;
        let bumps = self.dictionary.bumps();

        // a′ = argmax Q(s′, ·). Nothing follows a terminal state.
        let best_next = (!outcome.terminal)
            .then(|| search.find(bumps, &outcome.next, temperature, &mut self.random));

        let max_next = best_next.map_or(0.0, |best| best.value);
        note!(trace, "peak", {
            best_next: best_next.map(|best| best.action),
            max_next,
            next_terms: best_next.map(|best| Value::list(bumps.terms(&outcome.next, &best.action))),
        });

        // δ = r + γ·Q(s′, a′) − Q(s, a)
        let q = bumps.q(state, action);
        note!(trace, "sum", { q, terms: Value::list(bumps.terms(state, action)) });
        let target = outcome.reward + gamma * max_next;
        let delta = target - q;
        note!(trace, "error", { gamma, target, delta });
        trace.error = delta;

        // z ← (1 − β)·z + β·δ
        let z = (1.0 - beta) * self.z + beta * delta;
        note!(trace, "average", { beta, old_z: self.z, z });

        // Q ← (1 − α·λ)·Q + α·z·κ((s, a), ·) − α·γ·z·κ((s′, a′), ·)
        let here = join(state, action);
        let there = best_next
            .filter(|_| {
                update == Update::TwoPoint
                    || (update == Update::Hybrid && self.explorer.is_exploring())
            })
            .map(|best| join(&outcome.next, &best.action));
        let overlap = there.map_or(0.0, |there| bumps.kernel(&here, &there));
        self.check((1.0 - alpha * lambda) * q + alpha * z * (1.0 - gamma * overlap))?;
        self.z = z;
        let old_size = bumps.size();
        trace.remember(bumps);
        self.dictionary.scale(1.0 - alpha * lambda);
        self.dictionary.append(&here, alpha * z);
        note!(trace, "bumpHere", { alpha, lambda, bandwidth: &self.settings.bandwidth[..], weight_here: alpha * z });
        if let Some(there) = there {
            trace.remember(self.dictionary.bumps());
            self.dictionary.append(&there, -alpha * gamma * z);
            note!(trace, "bumpThere", { weight_there: -alpha * gamma * z });
        }

        // Q ← KOMP(Q, budget)
        self.dictionary.prune(budget, |bumps, verdict| {
            let Verdict { point, weight, inverse_diagonal, cost, allowance, is_dropped } = verdict;
            if is_dropped {
                trace.remember(bumps);
                trace.is_reshaped |= point < old_size;
            }
            let name = if is_dropped { "drop" } else { "keep" };
            note!(trace, name, { point: bumps.centre(point), weight, inverse_diagonal, cost, allowance, budget });
        });
        trace.is_reshaped |= self.dictionary.bumps().size() != old_size;
        Ok(())
    }

    /// Stops the run before an update that would spoil it.
    fn check(&self, new_q: f64) -> Result<(), Stop> {
        check_plausible(new_q, self.largest_reward, self.gamma, "Lower method.alpha.")?;
        if self.dictionary.bumps().size() + 2 > MAX_POINTS {
            let advice = "Raise method.budget or method.bandwidth.";
            return Err(Stop::new(
                "limit",
                format!("The dictionary reached its limit of {MAX_POINTS} points. {advice}"),
            ));
        }
        Ok(())
    }
}

impl Learner for Kq {
    fn phases(&self) -> Vec<Phase> {
        self.explorer.phases()
    }

    fn work(&mut self, problem: &dyn Problem, trace: &mut Trace) -> Result<Piece, Stop> {
        let bumps = self.dictionary.bumps();
        let transition =
            self.explorer.act(problem, &mut self.random, trace, |state, drawn, random| {
                drawn
                    .unwrap_or_else(|| bumps.at_state(state).best(|ties| random.index(ties)).action)
            })?;
        self.largest_reward = self.largest_reward.max(transition.outcome.reward.abs());
        self.update(&transition, trace)?;
        self.explorer.step += 1;
        Ok(Piece::Transition(transition))
    }

    fn adopt(&mut self, fresh: &dyn Any) {
        let Some(fresh) = fresh.downcast_ref::<Self>() else { return };
        (self.gamma, self.settings) = (fresh.gamma, fresh.settings.clone());
        self.explorer.adopt(&fresh.explorer);
    }

    fn archive(&mut self, archive: &mut Archive, shape: &Shape) -> Result<()> {
        self.explorer.archive(archive, shape, &mut self.random)?;
        archive.number("z", &mut self.z)?;
        archive.number("largestReward", &mut self.largest_reward)?;
        self.dictionary.archive(archive, MAX_POINTS)
    }

    fn footprint(&self) -> usize {
        let points = self.dictionary.bumps().size();
        points * (4 * points + 2000)
    }

    fn explorer(&mut self) -> Option<&mut Explorer> {
        Some(&mut self.explorer)
    }

    fn estimate(&self) -> &dyn Estimate {
        self.dictionary.bumps()
    }

    fn gamma(&self) -> f64 {
        self.gamma
    }

    fn plays_whole_episodes(&self) -> bool {
        self.explorer.plays_whole_episodes()
    }

    fn theorem(&self) -> Option<Exhibit> {
        Some(theorems::check(&self.settings))
    }
}
