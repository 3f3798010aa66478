//! Trains one configuration on a range of seeds, and prints how each final policy does.
//!
//!     cargo run --release --example seeds -- '{"preset":"mountain-car-kq"}' 1 20

use qscape::Lab;
use std::error::Error;
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [config, first, last] = arguments.as_slice() else {
        return Err("usage: seeds CONFIG FIRST_SEED LAST_SEED".into());
    };
    let mut config: serde_json::Map<_, _> = serde_json::from_str(config)?;
    println!("seed\treturn\tsuccess\tsteps\tsize\tgoals\tseconds");
    for seed in first.parse::<u64>()?..=last.parse()? {
        config.insert("seed".into(), seed.into());
        let started = Instant::now();
        let mut lab = Lab::new(&serde_json::to_string(&config)?)?;
        lab.run();
        let seconds = started.elapsed().as_secs_f64();
        let (score, stats) = (lab.evaluate(1000, None)?, lab.stats());
        let stopped = stats.stopped.map_or(String::new(), |stop| stop.message);
        println!(
            "{seed}\t{:.2}\t{:.3}\t{:.1}\t{}\t{}\t{seconds:.2}\t{stopped}",
            score.mean_return, score.success_rate, score.mean_steps, stats.model_size, stats.goals,
        );
    }
    Ok(())
}
