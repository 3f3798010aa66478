//! Prints the seconds that one configuration takes to run natively.

use experiments::Result;
use std::time::Instant;

fn main() -> Result<()> {
    let mut lab = qscape::Lab::new(&std::env::args().nth(1).unwrap_or_default())?;
    let started = Instant::now();
    lab.run();
    println!("{}", started.elapsed().as_secs_f64());
    Ok(())
}
