//! Reads one object of settings: declares each key, checks its value, and refuses the rest.

use super::{Map, Range, Value};
use crate::error::{Error, Result};
use serde::Serialize;
use std::collections::BTreeSet;

/// One setting, as the settings panel and the manual show it.
#[derive(Clone, Debug, Serialize)]
pub struct Declaration {
    /// Such as `method.tree.minLeaf`.
    pub path: String,
    pub label: String,
    pub help: &'static str,
    pub allowed: String,
    /// The values to pick from; empty where the value is typed.
    pub choices: Vec<Value>,
    pub value: Value,
}

pub struct Form {
    path: String,
    unread: Map,
    spelled_out: Map,
    /// Keys that are known although they may be absent.
    passed: Vec<String>,
    declarations: Vec<Declaration>,
}

impl Form {
    /// `path` is where the object stands in a configuration, and empty at the top.
    pub fn new(path: &str, given: &Value) -> Result<Self> {
        let Value::Map(entries) = given else {
            let name = if path.is_empty() { "The configuration" } else { path };
            return Err(Error::must_be(name, "an object", given));
        };
        Ok(Self {
            path: path.into(),
            unread: entries.clone(),
            spelled_out: Map::new(),
            passed: Vec::new(),
            declarations: Vec::new(),
        })
    }

    pub fn path_of(&self, key: &str) -> String {
        if self.path.is_empty() { key.into() } else { format!("{}.{key}", self.path) }
    }

    pub fn setting(&mut self, key: &'static str, label: &str, help: &'static str) -> Setting<'_> {
        Setting { given: self.unread.remove(key), form: self, key, label: label.into(), help }
    }

    /// Lets a key through that has been dealt with elsewhere.
    pub fn keep(&mut self, key: &str) {
        self.passed.push(key.into());
        self.spelled_out.extend(self.unread.remove_entry(key));
    }

    /// Reads the object nested under `key`.
    pub fn section<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&mut Form) -> Result<T>,
    ) -> Result<T> {
        let given = self.unread.remove(key).unwrap_or(Value::Map(Map::new()));
        self.nest(key, &given, read)
    }

    pub(super) fn nest<T>(
        &mut self,
        key: &str,
        given: &Value,
        read: impl FnOnce(&mut Form) -> Result<T>,
    ) -> Result<T> {
        let mut inner = Form::new(&self.path_of(key), given)?;
        let settings = read(&mut inner)?;
        let (spelled_out, declarations) = inner.finish()?;
        self.spelled_out.insert(key.into(), spelled_out);
        self.declarations.extend(declarations);
        Ok(settings)
    }

    /// Refuses unknown keys, then gives the object with every setting spelled out.
    pub fn finish(self) -> Result<(Value, Vec<Declaration>)> {
        if let Some((key, value)) = self.unread.first_key_value() {
            let known: BTreeSet<&str> =
                self.spelled_out.keys().chain(&self.passed).map(String::as_str).collect();
            return Err(Error::new(format!(
                "{:.80} is not a setting (it was given {value}). The settings here are {}.",
                self.path_of(key),
                Vec::from_iter(known).join(", "),
            )));
        }
        Ok((Value::Map(self.spelled_out), self.declarations))
    }
}

/// A setting that has a name and help, and now needs a type, a default and a range.
pub struct Setting<'a> {
    pub(super) form: &'a mut Form,
    pub(super) key: &'static str,
    pub(super) label: String,
    pub(super) help: &'static str,
    pub(super) given: Option<Value>,
}

impl Setting<'_> {
    pub fn number(self, default: f64, range: Range) -> Result<f64> {
        self.read(Value::Number(default), range.to_string(), vec![], |given| range.admit(given))
    }

    pub fn count(self, default: u64, low: u64, high: u64) -> Result<usize> {
        Ok(self.number(default as f64, Range::whole(low, high))? as usize)
    }

    pub fn flag(self, default: bool) -> Result<bool> {
        let choices = [true, false].map(|flag| (Value::Flag(flag), flag));
        self.pick(Value::Flag(default), &choices)
    }

    /// One of several names. The first is the default.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let choices: Vec<(Value, T)> =
            choices.iter().map(|&(name, meaning)| (name.into(), meaning)).collect();
        self.pick(choices[0].0.clone(), &choices)
    }

    fn pick<T: Copy>(self, default: Value, choices: &[(Value, T)]) -> Result<T> {
        let values: Vec<Value> = choices.iter().map(|(value, _)| value.clone()).collect();
        let quoted: Vec<String> = values.iter().map(Value::to_string).collect();
        self.read(default, format!("one of {}", quoted.join(", ")), values, |given| {
            choices.iter().find(|(value, _)| value == given).map(|&(_, meaning)| meaning)
        })
    }

    /// As many numbers as the default has.
    pub fn numbers(self, default: &[f64], range: Range) -> Result<Vec<f64>> {
        let allowed = format!("an array of {}, each {range}", default.len());
        self.read(default.into(), allowed, vec![], |given| row(given, default.len(), range))
    }

    /// One number for each variable, or a single one for them all.
    pub fn per_variable(self, default: &[f64], range: Range) -> Result<Vec<f64>> {
        let count = default.len();
        let allowed = format!("{range}, or an array of {count} of them");
        self.read(default.into(), allowed, vec![], |given| {
            range
                .admit(given)
                .map(|number| vec![number; count])
                .or_else(|| row(given, count, range))
        })
    }

    /// Up to `most` rows of `N` numbers.
    pub fn rows<const N: usize>(
        self,
        default: &[[f64; N]],
        most: usize,
        range: Range,
    ) -> Result<Vec<[f64; N]>> {
        let allowed = format!("an array of up to {most} arrays of {N}, each {range}");
        let default = Value::List(default.iter().map(|numbers| numbers[..].into()).collect());
        self.read(default, allowed, vec![], |given| {
            let rows = given.items().filter(|rows| rows.len() <= most)?;
            rows.iter().map(|numbers| row(numbers, N, range)?.try_into().ok()).collect()
        })
    }

    pub(super) fn read<T>(
        self,
        default: Value,
        allowed: String,
        choices: Vec<Value>,
        admit: impl Fn(&Value) -> Option<T>,
    ) -> Result<T> {
        let Self { form, key, label, help, given } = self;
        let (path, value) = (form.path_of(key), given.unwrap_or(default));
        let checked = admit(&value).ok_or_else(|| Error::must_be(&path, &allowed, &value))?;
        form.spelled_out.insert(key.into(), value.clone());
        form.declarations.push(Declaration { path, label, help, allowed, choices, value });
        Ok(checked)
    }
}

fn row(given: &Value, count: usize, range: Range) -> Option<Vec<f64>> {
    let items = given.items().filter(|items| items.len() == count)?;
    items.iter().map(|item| range.admit(item)).collect()
}
