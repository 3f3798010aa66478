//! What people do in mid-run. It is part of the configuration, so the run stays repeatable.

use super::moment::Moment;
use super::setup::Setup;
use crate::error::{Error, Result};
use crate::settings::{Form, Map, Range, Value};
use crate::space::{self, Point, Variable};

pub const MAX_CHANGES: usize = 100_000;
/// Each is checked by setting up a whole run, which takes a moment.
const MAX_SETTINGS_CHANGES: usize = 500;

#[derive(Clone)]
pub enum Deed {
    /// `{ method?, problem? }`
    Settings(Value),
    /// The next step takes this action.
    Action(Point),
    /// A new episode starts at this state.
    State(Point),
    /// This is added to the state.
    Shove(Point),
}

/// It takes effect once `step` steps are finished.
#[derive(Clone)]
pub struct Change {
    pub step: usize,
    pub deed: Deed,
}

impl Deed {
    /// `kind` is `action`, `state` or `shove`.
    pub fn by_hand(kind: &str, name: &str, given: &Value, moment: &Moment) -> Result<Self> {
        if !moment.progress.is_online() {
            return Err(Error::new(format!(
                "{name} needs a method that learns as it goes: method.kind must be \"tabular\", \"nadaraya-watson\" or \"kq\"."
            )));
        }
        let shape = moment.setup.problem.shape();
        let either_way = |variable: &Variable| Variable {
            min: -variable.width(),
            max: variable.width(),
            ..variable.clone()
        };
        Ok(match kind {
            "action" => Self::Action(space::admit(name, &shape.action, given)?),
            "state" => Self::State(space::admit(name, &shape.state, given)?),
            _ => Self::Shove(space::admit(
                name,
                &shape.state.iter().map(either_way).collect::<Vec<_>>(),
                given,
            )?),
        })
    }
}

impl From<&Change> for Value {
    fn from(Change { step, deed }: &Change) -> Self {
        let only = |key, point: &Point| Value::Map(Map::new()).with(key, (*point).into());
        let deed = match deed {
            Deed::Settings(settings) => settings.clone(),
            Deed::Action(action) => only("action", action),
            Deed::State(state) => only("state", state),
            Deed::Shove(by) => only("shove", by),
        };
        deed.with("step", (*step).into())
    }
}

/// Refuses a list that has no room for the change.
pub fn check_room(changes: &[Change], deed: &Deed) -> Result<()> {
    let is_settings = |deed: &Deed| matches!(deed, Deed::Settings(_));
    let settings = || changes.iter().filter(|change| is_settings(&change.deed)).count();
    if changes.len() >= MAX_CHANGES || (is_settings(deed) && settings() >= MAX_SETTINGS_CHANGES) {
        return Err(Error::new(format!(
            "changes has reached its limit of {MAX_CHANGES} entries, of which {MAX_SETTINGS_CHANGES} may change settings. Start a new run."
        )));
    }
    Ok(())
}

/// Checks a configuration's `changes`, each against the settings that the earlier ones leave.
pub fn read_all(given: &Value, start: &Moment) -> Result<Vec<Change>> {
    let entries = given.items().ok_or_else(|| Error::must_be("changes", "an array", given))?;
    let mut changes: Vec<Change> = Vec::new();
    let mut latest: Option<Setup> = None;
    for (index, entry) in entries.iter().enumerate() {
        let name = format!("changes[{index}]");
        let mut form = Form::new(&name, entry)?;
        let steps = Range::whole(
            changes.last().map_or(0, |last| last.step as u64),
            start.progress.total_steps as u64,
        );
        let step =
            steps.check(&form.path_of("step"), &form.skip("step").unwrap_or(Value::Null))? as usize;
        let mut take = |keys: &[&str]| -> Map {
            let mut taken = Map::new();
            taken.extend(keys.iter().filter_map(|&key| Some((key.into(), form.skip(key)?))));
            taken
        };
        let (settings, by_hand) =
            (take(&["method", "problem"]), take(&["action", "state", "shove"]));
        form.finish()?;

        let deed = match (settings.len(), by_hand.len(), by_hand.first_key_value()) {
            (0, 1, Some((kind, given))) => {
                Deed::by_hand(kind, &format!("{name}.{kind}"), given, start)?
            }
            (1.., 0, _) => Deed::Settings(Value::Map(settings)),
            _ => {
                return Err(Error::new(format!(
                    "{name} must have one of: method and problem, action, state, shove."
                )));
            }
        };
        check_room(&changes, &deed)?;
        if let Deed::Settings(settings) = &deed {
            let changed = latest.as_ref().unwrap_or(&start.setup).changed(settings);
            latest = Some(changed.map_err(|cause| Error::new(format!("In {name}: {cause}")))?.0);
        }
        changes.push(Change { step, deed });
    }
    Ok(changes)
}
