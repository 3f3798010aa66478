//! Reruns the published experiments, and writes their table and figures into the manual.

use experiments::report::Report;
use experiments::runs::Runner;
use experiments::{Result, carden_apl, carden_kernel, carden_trees, slides, theorems};

type Experiment = fn(&Runner, &mut Report) -> Result<()>;

const EXPERIMENTS: [(&str, Experiment); 12] = [
    ("kernel smoothing on the hill car", carden_kernel::results),
    ("the hill car's policies", carden_kernel::policies),
    ("theorem 2", theorems::kernel_smoothing),
    ("table 3.1", carden_trees::table_3_1),
    ("the 14 trees", carden_trees::table_3_3),
    ("table 3.4", carden_trees::table_3_4),
    ("table 4.1", carden_apl::table_4_1),
    ("extensions of APL", carden_apl::extensions),
    ("APL against growing batch", carden_apl::against_growing_batch),
    ("KQ-Learning on the mountain car", slides::mountain_car),
    ("KQ-Learning's step sizes", theorems::kq_step_sizes),
    ("KQ-Learning's averaging", theorems::averaging),
];

fn main() -> Result<()> {
    let (runner, mut report) = (Runner::new(EXPERIMENTS.len())?, Report::default());
    for (name, experiment) in EXPERIMENTS {
        runner.part(name, || experiment(&runner, &mut report))?;
    }
    drop(runner);
    report.publish(["experiment", "published", "ours", "verdict"], "docs/results.md", "reproduce")
}
