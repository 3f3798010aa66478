//! Named configurations, and how a user's settings are laid over them.

use crate::error::{Error, Result};
use crate::settings::{Map, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Preset {
    pub name: String,
    pub title: String,
    pub description: String,
    pub problem: Value,
    pub method: Value,
}

pub fn all() -> Result<Vec<Preset>> {
    serde_json::from_str(include_str!("presets.json"))
        .map_err(|cause| Error::new(format!("presets.json: {cause}")))
}

/// The configuration with its `problem` and `method` filled in from the presets.
///
/// What the named preset does not cover comes from the first preset of the same pair of kinds,
/// and a kind that is left open from the first preset that has the other.
pub fn fill_in(config: &Value) -> Result<Value> {
    let Value::Map(entries) = config else { return Ok(config.clone()) };
    let presets = all()?;
    let named = entries.get("preset").map(|name| find(&presets, name)).transpose()?;
    let given = |key| entries.get(key).cloned().unwrap_or(Value::Map(Map::new()));
    let (mut problem, mut method) = (given("problem"), given("method"));

    if let Some(preset) = named {
        // A method's settings are tuned to one problem, and mean nothing on another.
        let is_same_problem = problem.agrees_in_kind(&preset.problem);
        method = method.over(&if is_same_problem {
            preset.method.clone()
        } else {
            kind_of(&preset.method)
        });
        problem = problem.over(&preset.problem);
    }
    let fits = |preset: &&Preset| {
        problem.agrees_in_kind(&preset.problem) && method.agrees_in_kind(&preset.method)
    };
    if let Some(preset) = named.filter(fits).or_else(|| presets.iter().find(fits)) {
        (problem, method) = (problem.over(&preset.problem), method.over(&preset.method));
    }

    let mut filled = entries.clone();
    filled.extend([("problem".into(), problem), ("method".into(), method)]);
    Ok(Value::Map(filled))
}

fn find<'a>(presets: &'a [Preset], name: &Value) -> Result<&'a Preset> {
    presets.iter().find(|preset| *name == preset.name.as_str().into()).ok_or_else(|| {
        let names: Vec<String> =
            presets.iter().map(|preset| format!("\"{}\"", preset.name)).collect();
        Error::must_be("preset", format!("one of {}", names.join(", ")), name)
    })
}

fn kind_of(section: &Value) -> Value {
    Value::Map(section.get("kind").map(|kind| ("kind".into(), kind.clone())).into_iter().collect())
}
