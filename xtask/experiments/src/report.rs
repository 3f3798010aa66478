//! The table of results, and its place in the manual.

use crate::Result;
use std::fmt::Display;

#[derive(Default)]
pub struct Report {
    rows: Vec<String>,
}

impl Report {
    pub fn row(
        &mut self,
        what: impl Display,
        expected: impl Display,
        ours: impl Display,
        verdict: impl Display,
    ) {
        self.rows.push(format!("| {what} | {expected} | {ours} | {verdict} |"));
    }

    /// Prints the table, and puts it between a page's two marks of this name.
    pub fn publish(&self, columns: [&str; 4], page: &str, name: &str) -> Result<()> {
        let table =
            format!("| {} |\n|---|---|---|---|\n{}\n", columns.join(" | "), self.rows.join("\n"));
        println!("{table}");
        let (text, mark) = (std::fs::read_to_string(page)?, format!("<!-- {name} -->\n"));
        let [before, _, after] = text.split(&mark).collect::<Vec<_>>()[..] else {
            return Err(format!("{page} must have the mark {mark} twice").into());
        };
        Ok(std::fs::write(page, [before, &table, after].join(&mark))?)
    }
}

pub fn verdict(holds: bool) -> &'static str {
    if holds { "holds" } else { "**does not hold**" }
}

/// For timings, which hold if they are within a factor of two.
pub fn ratio_verdict(ours: f64, published: f64) -> &'static str {
    verdict((0.5..=2.0).contains(&(ours / published)))
}
