//! Where the batch comes from, and which of its transitions are kept.

use super::batch::MAX_STORED;
use crate::error::{Error, Result, Stop, reserve};
use crate::method::apl::Apl;
use crate::method::{Activity, MAX_STEPS, Phase};
use crate::model::PenaltyTree;
use crate::problem::{Episode, Problem, Shape, Transition};
use crate::random::{Halton, Random};
use crate::settings::{Form, Range, Value};
use crate::space::{self, Cells};

#[derive(Clone, Copy)]
enum Kind {
    Halton,
    Random,
    Apl,
}

enum Source {
    Halton(Halton),
    Random,
    Apl(Apl),
}

pub struct Collector {
    source: Source,
    transitions: usize,
    collected: usize,
    obeys_time_limit: bool,
    episode: Option<Episode>,
    cells: Cells,
    keep_per_cell: u8,
    /// For each state cell, how many transitions from it were kept. Empty if all are.
    kept: Vec<u8>,
}

impl Collector {
    pub fn read(form: &mut Form, shape: &Shape, random: &mut Random) -> Result<Self> {
        let kind = form
            .setting("source", "Source of data", "Evenly spread single steps (halton), random episodes, or episodes that avoid what crashed before (apl).")
            .choice(&[("halton", Kind::Halton), ("random", Kind::Random), ("apl", Kind::Apl)])?;
        let transitions = form
            .setting("transitions", "Transitions", "How many are collected before fitting starts.")
            .count(50_000, 1, MAX_STEPS)?;
        let keep_per_cell = form
            .setting("keepPerCell", "Keep from each cell", "Only this many transitions from one state cell are stored, plus all that reach the goal. 0 keeps all.")
            .count(0, 0, u8::MAX.into())? as u8;
        if keep_per_cell == 0 && transitions > MAX_STORED {
            let allowed = format!("at most {MAX_STORED} while method.data.keepPerCell is 0");
            return Err(Error::must_be("method.data.transitions", allowed, transitions));
        }
        let (cells, action_cells) = read_cells(form, shape)?;
        let counters = if keep_per_cell == 0 { 0 } else { cells.count() };
        let mut kept = reserve(counters, "method.data.splits")?;
        kept.resize(counters, 0);
        Ok(Self {
            source: match kind {
                Kind::Halton => Source::Halton(Halton::new(shape.variables().len(), random)),
                Kind::Random => Source::Random,
                Kind::Apl => Source::Apl(Apl::new(PenaltyTree::new(cells.clone(), action_cells)?)),
            },
            transitions,
            collected: 0,
            obeys_time_limit: form
                .setting(
                    "timeLimited",
                    "Obey the time limit",
                    "Whether exploring episodes are cut off at the problem's time limit.",
                )
                .flag(true)?,
            episode: None,
            cells,
            keep_per_cell,
            kept,
        })
    }

    pub fn phase(&self) -> Phase {
        let activity = if matches!(self.source, Source::Halton(_)) {
            Activity::Sampling
        } else {
            Activity::Exploring
        };
        Phase { activity, steps: self.transitions }
    }

    pub fn is_finished(&self) -> bool {
        self.collected == self.transitions
    }

    /// How many transitions to make room for. Those that reach the goal may come on top.
    pub fn most_kept(&self) -> usize {
        match self.keep_per_cell {
            0 => self.transitions,
            keep => self.transitions.min(self.kept.len().saturating_mul(keep.into())),
        }
    }

    pub fn penalty_tree(&self) -> Option<&PenaltyTree> {
        match &self.source {
            Source::Apl(apl) => Some(apl.penalties()),
            _ => None,
        }
    }

    pub fn next(&mut self, problem: &dyn Problem, random: &mut Random) -> Result<Transition, Stop> {
        self.collected += 1;
        if let Source::Halton(halton) = &mut self.source {
            return Ok(Transition::sample(problem, halton, random)?);
        }
        Episode::go_on(&mut self.episode, problem, random, |episode, random| {
            if !self.obeys_time_limit {
                episode.time_limit = usize::MAX;
            }
            if let Source::Apl(apl) = &mut self.source {
                return apl.explore(problem, episode, random);
            }
            let actions = &problem.shape().action;
            let action = space::at_shares(actions, &random.unit_point(actions.len()));
            Ok(episode.act(problem, action, random)?)
        })
    }

    /// Most transitions start near the start. Thinning them evens out the batch.
    pub fn keeps(&mut self, transition: &Transition) -> bool {
        if self.keep_per_cell == 0 {
            return true;
        }
        let kept = &mut self.kept[self.cells.index(&transition.state)];
        let has_room = *kept < self.keep_per_cell;
        *kept += u8::from(has_room);
        has_room || transition.outcome.success
    }
}

/// The cells of the states, and those of the actions.
fn read_cells(form: &mut Form, shape: &Shape) -> Result<(Cells, Cells)> {
    let (states, actions) = (shape.state.len(), shape.action.len());
    let default =
        [vec![(14 / states).min(5) as f64; states], vec![(5 / actions).min(3) as f64; actions]]
            .concat();
    let given = form
        .setting("splits", "Cell splits", "How often each state variable, then each action variable, is halved to make the cells.")
        .per_variable(&default, Range::whole(0, PenaltyTree::MAX_SPLITS.into()))?;
    let splits: Vec<u32> = given.iter().map(|&splits| splits as u32).collect();
    let (state_splits, action_splits) = splits.split_at(states);
    let (most, most_for_actions) = (PenaltyTree::MAX_SPLITS, PenaltyTree::MAX_ACTION_SPLITS);
    if splits.iter().sum::<u32>() > most || action_splits.iter().sum::<u32>() > most_for_actions {
        let allowed = format!(
            "at most {most} in all, and at most {most_for_actions} over the action variables"
        );
        return Err(Error::must_be("method.data.splits", allowed, Value::from(&given[..])));
    }
    Ok((Cells::new(&shape.state, state_splits), Cells::new(&shape.action, action_splits)))
}
