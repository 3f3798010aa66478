//! The two ways that things go wrong: input is refused, or a run has to stop.

use serde::Serialize;
use std::fmt::Display;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal. Its message names the setting, the value given and what is allowed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(crate) fn must_be(name: &str, allowed: impl Display, given: impl Display) -> Self {
        Self(format!("{name} must be {allowed}, but is {given}."))
    }
}

/// Why a run ended early. It keeps its last good state.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Stop {
    /// `diverged`, `limit`, `stuck`, `problem` or `learner`.
    pub reason: &'static str,
    /// What happened, and which setting to change.
    pub message: String,
}

impl Stop {
    pub(crate) fn new(reason: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { reason, message }
    }

    pub(crate) fn named(reason: &str, message: &str) -> Self {
        let known =
            ["diverged", "limit", "stuck", "learner"].into_iter().find(|&known| known == reason);
        Self::new(known.unwrap_or("problem"), message)
    }
}

/// In mid-run, the only thing that can refuse is the problem's own step.
impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::new("problem", error.0)
    }
}

/// An empty vector with room for `count` items, or a refusal instead of an abort.
pub fn reserve<T>(count: usize, setting: &str) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items
        .try_reserve_exact(count)
        .map_err(|_| Error(format!("There is not enough memory. Lower {setting}.")))?;
    Ok(items)
}

/// Refuses work that needs so many bytes, unless there is room for them and some to spare. An
/// allocation that fails cannot be caught, and its lab's memory could never be given back.
pub fn check_memory(bytes: usize) -> Result<()> {
    check_memory_for(1, bytes)
}

/// The same for several arrays. They may fit in gaps, where one block would make the memory grow.
pub fn check_memory_for(arrays: usize, bytes_each: usize) -> Result<()> {
    const SPARE: [usize; 2] = [2 << 20; 2];
    let sizes = std::iter::repeat_n(bytes_each, arrays).chain(SPARE);
    let mut rooms = vec![Vec::<u8>::new(); arrays + SPARE.len()];
    let found = rooms.iter_mut().zip(sizes).try_for_each(|(room, it)| room.try_reserve_exact(it));
    std::hint::black_box(&rooms);
    let advice = "Free the labs that are no longer needed, or use fewer transitions.";
    found.map_err(|_| Error(format!("There is not enough memory. {advice}")))
}

pub fn filled<T: Clone>(value: T, count: usize, setting: &str) -> Result<Vec<T>> {
    let mut items = reserve(count, setting)?;
    items.resize(count, value);
    Ok(items)
}
