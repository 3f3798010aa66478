//! The tuned presets learn. `npm run bench` checks their targets on twenty seeds.

use qscape::{Error, Evaluation, Lab};

type Test = Result<(), Error>;

/// How many seeds a slow preset gets: all with `npm test -- --thorough`, and otherwise one.
fn if_thorough(seeds: u64) -> u64 {
    if std::env::var_os("THOROUGH").is_some() { seeds } else { 1 }
}

/// Trains seeds 1 to `seeds`, each on a thread of its own.
fn study<T: Send>(
    preset: &str,
    seeds: u64,
    measure: fn(&Lab) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let train = |seed| {
        let mut lab = Lab::new(&format!(r#"{{ "preset": "{preset}", "seed": {seed} }}"#))?;
        lab.run();
        assert_eq!(lab.stats().stopped, None);
        measure(&lab)
    };
    std::thread::scope(|scope| {
        let runs: Vec<_> = (1..=seeds).map(|seed| scope.spawn(move || train(seed))).collect();
        runs.into_iter()
            .map(|run| run.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)))
            .collect()
    })
}

fn score(lab: &Lab) -> Result<Evaluation, Error> {
    lab.evaluate(1000, None)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[test]
fn the_car_is_solved_with_few_points() -> Test {
    let runs = study("mountain-car-kq", 20, |lab| {
        Ok((lab.evaluate(100, None)?.mean_return, lab.stats().model_size))
    })?;
    assert!(runs.iter().filter(|run| run.0 >= 90.0).count() >= 19, "{runs:?}");
    assert!(median(runs.iter().map(|run| run.0)) >= 95.0, "{runs:?}");
    assert!(median(runs.iter().map(|run| run.1 as f64)) <= 55.0, "{runs:?}");
    Ok(())
}

#[test]
fn the_pendulum_balances() -> Test {
    let runs = study("cart-pendulum-trees", 5, score)?;
    assert!(median(runs.iter().map(|run| run.success_rate)) >= 0.97, "{runs:?}");
    Ok(())
}

#[test]
fn the_rocket_and_the_hill_car_arrive() -> Test {
    for (preset, steps) in [("rocket-trees", 15.0), ("hill-car-nw", 21.0), ("hill-car-trees", 21.0)]
    {
        let runs = study(preset, if_thorough(3), score)?;
        assert!(runs.iter().all(|run| run.success_rate == 1.0), "{preset}: {runs:?}");
        assert!(median(runs.iter().map(|run| run.mean_steps)) <= steps, "{preset}: {runs:?}");
    }
    Ok(())
}

#[test]
fn the_rod_swings_up() -> Test {
    let runs = study("swing-up-kq", if_thorough(3), |lab| lab.evaluate(200, None))?;
    assert!(median(runs.iter().map(|run| run.mean_return)) >= -170.0, "{runs:?}");
    Ok(())
}

#[test]
fn tables_find_the_exact_values() -> Test {
    for (value, run) in study("maze-tabular", 20, |lab| Ok((lab.value(&[0.0, 2.0])?, score(lab)?)))?
    {
        assert!((value - 2.15233605).abs() <= 0.05 && run.mean_steps == 9.0, "{value}, {run:?}");
    }
    for (value, policy) in
        study("left-right-tabular", 20, |lab| Ok((lab.value(&[3.0])?, lab.policy(&[2.0])?)))?
    {
        assert!((value - 1.717396).abs() <= 0.05 && policy == [1.0], "{value}, {policy:?}");
    }
    Ok(())
}

#[test]
fn the_line_policy_is_near_the_exact_one() -> Test {
    let errors = study("line-nw", if_thorough(4), |lab| {
        let states = (0..=40).map(|i| f64::from(i) / 20.0 - 1.0);
        states
            .map(|x| Ok((lab.policy(&[x])?[0] + 0.680009 * x).abs() / 41.0))
            .sum::<Result<f64, Error>>()
    })?;
    assert!(errors.iter().all(|&error| error <= 0.06), "{errors:?}");
    Ok(())
}

#[test]
fn penalty_learning_docks_far_more_often_than_chance() -> Test {
    let rate = |preset| -> Result<f64, Error> {
        let runs = study(preset, if_thorough(4), |lab| Ok(lab.stats()))?;
        Ok(runs.iter().map(|run| run.goals as f64 / run.transitions as f64).sum())
    };
    let (guided, random) = (rate("rocket-apl-paper")?, rate("rocket-random-paper")?);
    assert!(guided > 0.0 && guided >= 100.0 * random, "{guided} against {random}");
    Ok(())
}
