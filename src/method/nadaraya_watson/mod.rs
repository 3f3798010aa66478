//! Nadaraya–Watson Q-learning (Carden, algorithm 1): write each transition's target on a card,
//! and let Q be the kernel-weighted mean of the cards.

mod notes;
mod replay_process;
mod seeding;
mod settings;
#[cfg(test)]
mod tests;

pub use replay_process::Games;

use super::explorer::Explorer;
use super::outcomes::{Outcomes, Target};
use super::trace::{TURNS, Trace, note};
use super::{Learner, MAX_STORED, Phase, Piece, check_plausible, read_gamma};
use crate::archive::{Archive, check};
use crate::error::{Result, Stop};
use crate::model::smoothing::{Cards, LeastSquares, widths};
use crate::model::{Estimate, middle_one};
use crate::problem::{Problem, Shape, Transition};
use crate::random::Random;
use crate::settings::{Form, Value};
use crate::space::{Grid, Point, join};
use replay_process::ReplayProcess;
use seeding::Seeding;
use settings::Settings;
use std::any::Any;

#[derive(Clone)]
struct NadarayaWatson {
    gamma: f64,
    settings: Settings,
    explorer: Explorer,
    seeding: Seeding,
    random: Random,
    cards: Cards,
    first_widths: Point,
    outcomes: Outcomes,
    /// Cards written so far, including those that have left the window.
    written: usize,
    /// With this, the cards stand still on a grid and their targets are fitted (§2.6).
    least_squares: Option<LeastSquares>,
    /// The targets that a replay has worked out so far.
    replayed: Vec<Target>,
    /// Whether γ or the kernel has changed since the first card was written.
    was_retuned: bool,
    largest_reward: f64,
}

pub fn read(form: &mut Form, shape: &Shape, random: Random) -> Result<Box<dyn Learner>> {
    Ok(Box::new(NadarayaWatson::read(form, shape, random)?))
}

impl NadarayaWatson {
    fn read(form: &mut Form, shape: &Shape, random: Random) -> Result<Self> {
        let gamma = read_gamma(form, shape)?;
        let explorer = Explorer::read(form, 5000)?;
        let settings = Settings::read(form, shape)?;
        let (variables, is_grid) = (shape.variables(), settings.grid > 0);
        let mut cards = Cards::new(
            shape,
            if is_grid { "grid" } else { "cards" },
            widths(&variables, &settings.bandwidth),
        );
        cards.policy_widths =
            settings.policy_bandwidth.as_ref().map(|bandwidth| widths(&variables, bandwidth));
        if is_grid {
            Grid::new(&variables, settings.grid)
                .points
                .iter()
                .for_each(|point| cards.push(point, 0.0));
        }
        Ok(Self {
            gamma,
            seeding: Seeding::new(settings.seed_episodes),
            random,
            first_widths: cards.widths,
            outcomes: Outcomes::new(shape.state.len()),
            written: 0,
            least_squares: is_grid.then(|| LeastSquares::new(cards.size())).transpose()?,
            replayed: Vec::new(),
            was_retuned: false,
            largest_reward: 0.0,
            cards,
            explorer,
            settings,
        })
    }

    fn update(&mut self, transition: &Transition, trace: &mut Trace) -> Result<(), Stop> {
        let Transition { state, action, outcome, .. } = transition;

        // y = r + γ·max Q(s′, ·). Nothing follows a terminal state.
        let mut max_next = 0.0;
        if !outcome.terminal {
            let near = self.cards.near(&outcome.next);
            let best = near.best_of_all(middle_one);
            max_next = best.value;
            if trace.is_on {
                notes::search(trace, &self.cards, &near, best);
            }
        }
        let (q, target) = (self.cards.q(state, action), outcome.reward + self.gamma * max_next);
        note!(trace, "target", { gamma: self.gamma, max_next, target, q });
        trace.error = target - q;
        self.largest_reward = self.largest_reward.max(outcome.reward.abs());
        self.check(target)?;

        if self.is_replay_due() {
            self.finish_replay(trace);
        }
        if (target - q).abs() < self.settings.discard {
            note!(trace, "discard", { tolerance: self.settings.discard });
            return Ok(());
        }
        trace.remember(&self.cards);
        trace.is_reshaped = true;
        if let Some(least_squares) = &mut self.least_squares {
            let row = self.cards.shares(state, action);
            least_squares.fit(&mut self.cards.targets, &row, target);
            note!(trace, "refit", { new_q: self.cards.q(state, action) });
            return Ok(());
        }

        // Q(s, a) = Σ Kⱼ·yⱼ / Σ Kⱼ, now with one more card
        let number = self.written.checked_rem(self.settings.window).unwrap_or(self.written);
        match number == self.cards.size() {
            true => self.cards.push(&join(state, action), target),
            false => self.cards.replace_oldest(number, &join(state, action), target),
        }
        self.outcomes.put(number, outcome.reward, outcome);
        self.written += 1;
        self.fit_widths();
        note!(trace, "card", { number, new_q: self.cards.q(state, action), new_cards: Value::list(self.cards.terms(state, action)) });
        Ok(())
    }

    fn refile_cards(&mut self) {
        self.cards
            .index(self.first_widths, self.written.checked_rem(self.cards.size()).unwrap_or(0));
        self.fit_widths();
    }

    fn fit_widths(&mut self) {
        let factor = match self.settings.shrinks {
            true => libm::pow(
                self.cards.size().max(1) as f64,
                -1.0 / (4 + self.first_widths.len()) as f64,
            ),
            false => 1.0,
        };
        self.cards.widths = self.first_widths.iter().map(|width| factor * width).collect();
    }

    /// Every card takes the target that the replay has worked out for it.
    fn finish_replay(&mut self, trace: &mut Trace) {
        let replayed = std::mem::take(&mut self.replayed);
        for (number, &Target { reward, max_next, value }) in replayed.iter().enumerate().take(TURNS)
        {
            let (input, old_target) = (self.cards.input(number), self.cards.targets[number]);
            note!(trace, "replay", { number, input, reward, max_next, old_target, target: value });
        }
        trace.remember(&self.cards);
        self.cards.targets = replayed.iter().map(|target| target.value).collect();
        note!(trace, "replayed", { replayed_count: replayed.len() });
    }

    fn check(&self, target: f64) -> Result<(), Stop> {
        if self.written == MAX_STORED && self.settings.window == 0 {
            return Err(Stop::new(
                "limit",
                format!(
                    "The stack reached its limit of {MAX_STORED} cards. Set method.window, or lower method.steps."
                ),
            ));
        }
        check_plausible(
            target,
            self.largest_reward,
            self.gamma,
            "Set method.grid to 0, or lower method.gamma.",
        )
    }

    /// Replays are evenly spaced, and the last one comes with the last step.
    fn is_replay_due(&self) -> bool {
        let replays_after =
            |step: usize| step as u64 * self.settings.replays as u64 / self.explorer.steps as u64;
        replays_after(self.explorer.step + 1) > replays_after(self.explorer.step)
    }

    fn replay_process(&self) -> ReplayProcess<'_> {
        ReplayProcess { cards: &self.cards, outcomes: &self.outcomes, gamma: self.gamma }
    }
}

impl Learner for NadarayaWatson {
    fn phases(&self) -> Vec<Phase> {
        self.explorer.phases()
    }

    fn work(&mut self, problem: &dyn Problem, trace: &mut Trace) -> Result<Piece, Stop> {
        let cards = &self.cards;
        if self.replayed.len() < cards.size() && self.is_replay_due() {
            let max_q = |next: &[f64]| cards.search(next, middle_one).value;
            self.replayed.push(self.outcomes.target(self.replayed.len(), self.gamma, max_q));
            return Ok(Piece::Unfinished);
        }
        let transition = if self.seeding.is_finished() || self.explorer.by_hand.is_some() {
            self.explorer.act(problem, &mut self.random, trace, |state, drawn, random| {
                drawn.unwrap_or_else(|| cards.search(state, |ties| random.index(ties)).action)
            })?
        } else {
            let Some(transition) = self.seeding.next(problem, &mut self.random)? else {
                return Ok(Piece::Unfinished);
            };
            trace.choice(&transition, "seed");
            transition
        };
        self.update(&transition, trace)?;
        self.explorer.step += 1;
        Ok(Piece::Transition(transition))
    }

    fn adopt(&mut self, fresh: &dyn Any) {
        let Some(fresh) = fresh.downcast_ref::<Self>() else { return };
        self.was_retuned |= self.written > 0
            && (self.gamma, self.first_widths) != (fresh.gamma, fresh.first_widths);
        (self.gamma, self.settings) = (fresh.gamma, fresh.settings.clone());
        (self.first_widths, self.cards.policy_widths) =
            (fresh.first_widths, fresh.cards.policy_widths);
        self.refile_cards();
        self.explorer.adopt(&fresh.explorer);
    }

    fn archive(&mut self, archive: &mut Archive, shape: &Shape) -> Result<()> {
        self.explorer.archive(archive, shape, &mut self.random)?;
        self.seeding.archive(archive, shape)?;
        archive.number("largestReward", &mut self.largest_reward)?;
        archive.flag("wasRetuned", &mut self.was_retuned)?;
        archive.count("written", &mut self.written, archive.step)?;
        let (grid_points, window) = (self.cards.size(), self.settings.window);
        self.cards.archive(archive)?;
        self.outcomes.0.archive(archive, "outcomes")?;
        let kept = if window > 0 { self.written.min(window) } else { self.written };
        let size = if self.least_squares.is_some() { grid_points } else { kept };
        check(self.cards.size() == size && self.outcomes.0.len() == kept, "targets")?;
        self.refile_cards();
        self.least_squares.as_mut().map_or(Ok(()), |least_squares| least_squares.archive(archive))
    }

    fn footprint(&self) -> usize {
        let (cards, width) = (self.cards.size(), self.first_widths.len());
        let inverse = if self.least_squares.is_some() { 8 * cards * cards } else { 0 };
        // A trace holds a second copy of the cards.
        2 * (100_000 + cards * (12 + 8 * width)) + inverse
    }

    fn explorer(&mut self) -> Option<&mut Explorer> {
        Some(&mut self.explorer)
    }

    fn estimate(&self) -> &dyn Estimate {
        &self.cards
    }

    fn gamma(&self) -> f64 {
        self.gamma
    }

    fn plays_whole_episodes(&self) -> bool {
        self.explorer.plays_whole_episodes()
    }

    fn games(&self, state: &[f64], count: usize, random: &mut Random) -> Option<Games> {
        let Settings { grid, window, shrinks, replays, .. } = self.settings;
        let lemma_applies = window == 0 && replays == 0 && !shrinks && !self.was_retuned;
        (grid == 0).then(|| self.replay_process().games(state, count, random, lemma_applies))
    }
}
