//! The learner's own finished episodes.

use crate::problem::Transition;
use serde::Serialize;
use std::collections::VecDeque;
use std::rc::Rc;

const MOST_KEPT: usize = 100_000;
/// Checkpoints share whole chunks, and copy only the last one.
const PER_CHUNK: usize = 250;

/// One episode that the learner played while it learned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct FinishedEpisode {
    /// The number of its last step in the run.
    pub step: usize,
    /// Its length.
    pub steps: usize,
    /// The sum of its rewards, undiscounted.
    #[serde(rename = "return")]
    pub total_reward: f64,
    /// Whether it reached the goal.
    pub success: bool,
}

#[derive(Clone, Default)]
pub struct Episodes {
    /// How many have finished, kept or not.
    pub count: usize,
    chunks: VecDeque<Rc<[FinishedEpisode]>>,
    newest: Vec<FinishedEpisode>,
    under_way: FinishedEpisode,
    /// A saved run does not hold its episodes, and nor does a late checkpoint.
    pub lacks_beginning: bool,
}

impl Episodes {
    #[inline]
    pub fn record(&mut self, step: usize, transition: &Transition) {
        self.under_way.steps += 1;
        self.under_way.total_reward += transition.outcome.reward;
        if transition.is_last {
            self.finish(step, transition.is_goal);
        }
    }

    fn finish(&mut self, step: usize, success: bool) {
        self.newest.push(FinishedEpisode { step, success, ..std::mem::take(&mut self.under_way) });
        self.count += 1;
        if self.newest.len() == PER_CHUNK {
            self.chunks.push_back(self.newest[..].into());
            self.newest.clear();
        }
        if self.chunks.len() > MOST_KEPT / PER_CHUNK {
            self.chunks.pop_front();
        }
    }

    /// The episode under way will not finish.
    pub fn abandon(&mut self) {
        self.under_way = FinishedEpisode::default();
    }

    /// Beyond `MOST_KEPT`, a run's checkpoints would together keep what the run has let go.
    pub fn shed(&mut self) {
        if self.count > MOST_KEPT {
            (self.chunks, self.lacks_beginning) = (VecDeque::new(), true);
        }
    }

    /// Oldest first.
    pub fn latest(&self) -> Vec<FinishedEpisode> {
        let surplus = (self.chunks.len() * PER_CHUNK + self.newest.len()).saturating_sub(MOST_KEPT);
        let older = self.chunks.iter().flat_map(|chunk| chunk.iter());
        older.chain(&self.newest).skip(surplus).copied().collect()
    }
}
