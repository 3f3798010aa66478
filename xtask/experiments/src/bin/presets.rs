//! Checks every tuned preset against its target, and writes the table into the manual.

use experiments::Result;
use experiments::presets::TARGETS;
use experiments::report::Report;
use experiments::runs::Runner;

fn main() -> Result<()> {
    let (runner, mut report) = (Runner::new(TARGETS.len())?, Report::default());
    for target in TARGETS {
        runner.part(target.preset, || target.check(&runner, &mut report))?;
    }
    drop(runner);
    report.publish(["preset", "target", "over 20 seeds", "verdict"], "docs/results.md", "presets")
}
