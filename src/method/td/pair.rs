//! Double Q-learning's two estimates (Sutton and Barto, §6.7). The learner's Q is their mean.

use super::Target;
use crate::archive::Archive;
use crate::error::Result;
use crate::random::Random;

/// Empty for the other targets. An estimate gives its weights as a `Vec`.
#[derive(Clone)]
pub struct Pair<Q>(Vec<Q>);

impl<Q: Clone + AsMut<Vec<f64>>> Pair<Q> {
    pub fn new(target: Target, q: &Q) -> Self {
        Self(if target == Target::Double { vec![q.clone(); 2] } else { Vec::new() })
    }

    /// A coin decides which of the two learns. The other values its choice of a′.
    pub fn toss<'a>(&'a mut self, q: &'a mut Q, random: &mut Random) -> (&'a mut Q, Option<&'a Q>) {
        let [first, second] = &mut self.0[..] else { return (q, None) };
        if random.index(2) == 0 { (first, Some(second)) } else { (second, Some(first)) }
    }

    /// Brings the mean up to date with the weights that have changed.
    pub fn average(&mut self, mean: &mut Q, changed: impl Iterator<Item = (usize, f64)>) {
        let [first, second] = &mut self.0[..] else { return };
        for (weight, _) in changed {
            mean.as_mut()[weight] = first.as_mut()[weight].midpoint(second.as_mut()[weight]);
        }
    }

    pub fn archive(&mut self, archive: &mut Archive, weights: usize) -> Result<()> {
        let mut estimates = ["first", "second"].into_iter().zip(&mut self.0);
        estimates.try_for_each(|(key, estimate)| archive.numbers(key, estimate.as_mut(), weights))
    }

    pub fn bytes_per_weight(&self) -> usize {
        8 * self.0.len()
    }
}
