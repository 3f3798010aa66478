//! KQ-Learning (Tolstaya, Koppel, Stump and Ribeiro, 2018). [`Kq::update`] follows the slides'
//! algorithm line for line.

mod settings;

use super::explorer::Explorer;
use super::{Activity, Learner, Phase, Piece};
use crate::error::{Result, Stop};
use crate::model::Estimate;
use crate::model::kernel::{Bumps, Dictionary};
use crate::problem::{Problem, Shape, Transition};
use crate::random::Random;
use crate::settings::Form;
use crate::space::{Grid, join};
use settings::{Settings, Update};

const MAX_POINTS: usize = 2000;

#[derive(Clone)]
struct Kq {
    settings: Settings,
    explorer: Explorer,
    random: Random,
    dictionary: Dictionary,
    /// The running mean of the temporal difference δ.
    z: f64,
    step: usize,
    largest_reward: f64,
}

pub fn read(form: &mut Form, shape: &Shape, random: Random) -> Result<Box<dyn Learner>> {
    let settings = Settings::read(form, shape)?;
    let bumps = Bumps::new(&settings.bandwidth, Grid::new(&shape.action, settings.candidates));
    Ok(Box::new(Kq {
        settings,
        explorer: Explorer::read(form)?,
        random,
        dictionary: Dictionary::new(bumps),
        z: 0.0,
        step: 0,
        largest_reward: 0.0,
    }))
}

impl Kq {
    fn update(&mut self, transition: &Transition) -> Result<(), Stop> {
        let Transition { state, action, outcome, .. } = transition;
        let Settings { gamma, lambda, steps, update, .. } = self.settings;
        let alpha = self.settings.alpha.at(self.step, steps);
        let beta = self.settings.beta.at(self.step, steps);
        let budget = self.settings.budget.at(self.step, steps);
        let bumps = self.dictionary.bumps();

        // a′ = argmax Q(s′, ·). Nothing follows a terminal state.
        let best_next = (!outcome.terminal)
            .then(|| bumps.search(&outcome.next, |ties| self.random.index(ties)));

        // δ = r + γ·Q(s′, a′) − Q(s, a)
        let q = bumps.q(state, action);
        let delta = outcome.reward + gamma * best_next.map_or(0.0, |best| best.value) - q;

        // z ← (1 − β)·z + β·δ
        let z = (1.0 - beta) * self.z + beta * delta;

        // Q ← (1 − α·λ)·Q + α·z·κ((s, a), ·) − α·γ·z·κ((s′, a′), ·)
        let here = join(state, action);
        let there = best_next
            .filter(|_| update == Update::TwoPoint)
            .map(|best| join(&outcome.next, &best.action));
        let overlap = there.map_or(0.0, |there| bumps.kernel(&here, &there));
        self.check((1.0 - alpha * lambda) * q + alpha * z * (1.0 - gamma * overlap))?;
        self.z = z;
        self.dictionary.scale(1.0 - alpha * lambda);
        self.dictionary.append(&here, alpha * z);
        if let Some(there) = there {
            self.dictionary.append(&there, -alpha * gamma * z);
        }

        // Q ← KOMP(Q, budget)
        self.dictionary.prune(budget);
        Ok(())
    }

    /// Stops the run before an update that would spoil it. A diverging run slows to a crawl
    /// long before anything overflows, so the test is what the rewards could add up to.
    fn check(&self, new_q: f64) -> Result<(), Stop> {
        let is_plausible = new_q.abs() <= 10.0 * self.largest_reward / (1.0 - self.settings.gamma);
        if !is_plausible {
            return Err(Stop::new(
                "diverged",
                "Q grew far beyond what the rewards can add up to. Lower method.alpha.",
            ));
        }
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
        vec![Phase { activity: Activity::Learning, steps: self.settings.steps }]
    }

    fn work(&mut self, problem: &dyn Problem) -> Result<Piece, Stop> {
        let bumps = self.dictionary.bumps();
        let greedy = |state: &[f64], random: &mut Random| {
            bumps.search(state, |ties| random.index(ties)).action
        };
        let transition = self.explorer.act(
            problem,
            (self.step, self.settings.steps),
            &mut self.random,
            greedy,
        )?;
        self.largest_reward = self.largest_reward.max(transition.outcome.reward.abs());
        self.update(&transition)?;
        self.step += 1;
        Ok(Piece::Transition(transition))
    }

    fn estimate(&self) -> &dyn Estimate {
        self.dictionary.bumps()
    }

    fn gamma(&self) -> f64 {
        self.settings.gamma
    }
}
