//! Watkins's Q-learning (Carden, §1.2 and §1.3). On a continuous problem it runs on a grid.

use super::explorer::Explorer;
use super::trace::{Trace, note};
use super::{Learner, Phase, Piece, read_candidates, read_gamma};
use crate::archive::Archive;
use crate::error::{Error, Result, Stop, filled};
use crate::model::{Estimate, Table};
use crate::problem::{Problem, Shape, Transition};
use crate::random::Random;
use crate::settings::{Form, Range, Schedule};
use crate::space::{Cells, Grid};
use std::any::Any;

const MAX_ENTRIES: usize = 4_000_000;

#[derive(Clone)]
struct Tabular {
    gamma: f64,
    alpha: Schedule,
    explorer: Explorer,
    random: Random,
    table: Table,
    /// How often each entry has been updated.
    visits: Vec<u32>,
}

pub fn read(form: &mut Form, shape: &Shape, random: Random) -> Result<Box<dyn Learner>> {
    let gamma = read_gamma(form, shape)?;
    let is_finite = shape.state.iter().all(|variable| variable.discrete);
    let explorer = Explorer::read(form, if is_finite { 2000 } else { 200_000 })?;
    let alpha = form.setting("alpha", "Step size α", "How far an entry moves toward its target. A power schedule counts that entry’s own visits.").live(true).schedule(0.5, Range::SHARE)?;
    let initial = form
        .setting(
            "initial",
            "Start values",
            "Every entry starts here. A value that is too high makes untried actions look best.",
        )
        .number(0.0, Range::closed(-1e9, 1e9))?;
    let coordinates = shape.coordinates();
    let usual = [20, 20, 12, 8].get(coordinates.len() - 1).copied().unwrap_or(4);
    let counts = form
        .setting("cells", "Cells", "Each continuous state variable is cut into this many parts.")
        .when(!is_finite)
        .counts(&vec![usual; coordinates.len()], 1, 1000)?;
    let actions = Grid::new(&shape.action, read_candidates(form, shape, [5, 3, 3])?);

    let cells = Cells::new(&coordinates, counts);
    let entries = cells.counts.iter().map(|&count| count as f64).product::<f64>()
        * actions.points.len() as f64;
    if entries > MAX_ENTRIES as f64 {
        let dimensions = coordinates.len() + shape.action.len();
        return Err(Error::new(format!(
            "method.cells is too fine: in {dimensions} dimensions the table would have {entries} entries, and the limit is {MAX_ENTRIES}. Lower it, or use another method."
        )));
    }
    let table = Table::new(shape, cells, actions, initial)?;
    Ok(Box::new(Tabular {
        gamma,
        alpha,
        explorer,
        random,
        visits: filled(0, table.size(), "method.cells")?,
        table,
    }))
}

impl Tabular {
    fn update(
        &mut self,
        Transition { state, action, outcome, .. }: &Transition,
        trace: &mut Trace,
    ) {
        let entry = self.table.entry(state, action);
        let alpha = match self.alpha {
            Schedule::Power { .. } => {
                self.alpha.at(self.visits[entry] as usize, self.explorer.steps)
            }
            _ => self.explorer.now(&self.alpha),
        };

        // y = r + γ·max Q(s′, ·). Nothing follows a terminal state.
        let best = (!outcome.terminal).then(|| self.table.best(&outcome.next));
        let max_next = best.map_or(0.0, |best| best.value);
        note!(trace, "best", { best_next: best.map(|best| best.action), max_next, row: self.table.row_of(&outcome.next) });
        let target = outcome.reward + self.gamma * max_next;
        note!(trace, "target", { gamma: self.gamma, target });

        // Q(s, a) ← (1 − α)·Q(s, a) + α·y
        let q = self.table.values[entry];
        let new_q = (1.0 - alpha) * q + alpha * target;
        trace.remember(&self.table);
        self.table.values[entry] = new_q;
        self.visits[entry] += 1;
        note!(trace, "update", { alpha, q, new_q, corners: self.table.cell_of(state) });
        (trace.error, trace.is_reshaped) = (target - q, new_q != q);
    }
}

impl Learner for Tabular {
    fn phases(&self) -> Vec<Phase> {
        self.explorer.phases()
    }

    fn work(&mut self, problem: &dyn Problem, trace: &mut Trace) -> Result<Piece, Stop> {
        let table = &self.table;
        let transition = self.explorer.act(
            problem,
            &mut self.random,
            trace,
            |state, drawn, random| match drawn {
                Some(action) => table.actions.points[table.actions.nearest(&action)],
                None => table.search(state, |ties| random.index(ties)).action,
            },
        )?;
        self.update(&transition, trace);
        self.explorer.step += 1;
        Ok(Piece::Transition(transition))
    }

    fn adopt(&mut self, fresh: &dyn Any) {
        let Some(fresh) = fresh.downcast_ref::<Self>() else { return };
        (self.gamma, self.alpha) = (fresh.gamma, fresh.alpha);
        self.explorer.adopt(&fresh.explorer);
    }

    fn archive(&mut self, archive: &mut Archive, shape: &Shape) -> Result<()> {
        self.explorer.archive(archive, shape, &mut self.random)?;
        archive.numbers("table", &mut self.table.values, self.visits.len())?;
        archive.counts("visits", &mut self.visits)
    }

    fn footprint(&self) -> usize {
        20 * self.table.size()
    }

    fn explorer(&mut self) -> Option<&mut Explorer> {
        Some(&mut self.explorer)
    }

    fn estimate(&self) -> &dyn Estimate {
        &self.table
    }

    fn gamma(&self) -> f64 {
        self.gamma
    }

    fn plays_whole_episodes(&self) -> bool {
        self.explorer.plays_whole_episodes()
    }
}
