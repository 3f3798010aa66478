//! Checkpoints. Any step is reached by going to the one before it, and replaying from there.

use super::moment::Moment;

const BUDGET_BYTES: usize = 60 << 20;
const MOST_CHECKPOINTS: usize = 300;
/// Multiples of the page's readings, so that a replay seldom has to take one again. Steps that
/// learn are slower to replay than steps that collect.
const PER_ACTIVITY: usize = 80;
const WHILE_LEARNING: usize = 160;
/// What the page's records add to a checkpoint, at most.
const WATCH_BYTES: usize = 150_000;

struct Checkpoint {
    moment: Moment,
    bytes: usize,
}

pub struct History {
    start: Moment,
    /// In the order of their steps.
    checkpoints: Vec<Checkpoint>,
    /// A lab that never looks back pays for no checkpoint.
    pub is_kept: bool,
}

impl History {
    pub fn new(start: Moment) -> Self {
        Self { start, checkpoints: Vec::new(), is_kept: false }
    }

    /// The latest moment at or before a step.
    pub fn up_to(&self, step: usize) -> &Moment {
        self.count_up_to(step)
            .checked_sub(1)
            .map_or(&self.start, |last| &self.checkpoints[last].moment)
    }

    fn count_up_to(&self, step: usize) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.moment.progress.step <= step)
    }

    /// The step at which the next checkpoint is due.
    pub fn next_due(&self, now: &Moment) -> usize {
        match self.is_kept {
            true if now.progress.is_online() => now.progress.next_multiple(WHILE_LEARNING),
            true => now.progress.next_multiple(PER_ACTIVITY),
            false => usize::MAX,
        }
    }

    pub fn keep(&mut self, moment: &Moment) {
        let step = moment.progress.step;
        if !self.is_kept || moment.is_mid_step || self.up_to(step).progress.step == step {
            return;
        }
        let bytes = moment.learner.footprint() + moment.watch.as_ref().map_or(0, |_| WATCH_BYTES);
        if bytes > BUDGET_BYTES / 2 {
            return;
        }
        let mut moment = moment.clone();
        // A trace holds copies of the model. A quick step's is better made again.
        moment.trace.take_if(|_| !moment.was_slow);
        self.checkpoints.insert(self.count_up_to(step), Checkpoint { moment, bytes });
        while self.checkpoints.len() > MOST_CHECKPOINTS
            || self.checkpoints.iter().map(|checkpoint| checkpoint.bytes).sum::<usize>()
                > BUDGET_BYTES
        {
            self.checkpoints.remove(self.least_useful());
        }
    }

    /// The checkpoint whose loss leaves the shortest replay. A slow step counts for much.
    fn least_useful(&self) -> usize {
        let share = |index: Option<usize>, or: f64| {
            index
                .and_then(|index| self.checkpoints.get(index))
                .map_or(or, |other| other.moment.progress.share())
        };
        let worth = |index: usize| {
            let gap = share(Some(index + 1), 2.0) - share(index.checked_sub(1), 0.0);
            gap * if self.checkpoints[index].moment.was_slow { 20.0 } else { 1.0 }
        };
        (0..self.checkpoints.len()).min_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(0)
    }

    /// Forgets what a new change at `step` undoes.
    pub fn branch(&mut self, step: usize) {
        self.checkpoints.truncate(self.count_up_to(step));
    }

    pub fn start(&self) -> &Moment {
        &self.start
    }
}
