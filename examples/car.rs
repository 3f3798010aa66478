//! Trains the mountain car, with no browser.
//!
//!     cargo run --release --example car

fn main() -> Result<(), qscape::Error> {
    let mut lab = qscape::Lab::new(r#"{ "preset": "mountain-car-kq", "seed": 1 }"#)?;
    while !lab.done() {
        lab.advance(5000);
        let (stats, score) = (lab.stats(), lab.evaluate(20, None)?);
        println!(
            "step {:5}: {} points, return {:.1}",
            stats.step, stats.model_size, score.mean_return
        );
    }
    Ok(())
}
