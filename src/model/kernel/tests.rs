//! Fast KOMP against a plain one, which solves every refit from scratch.

use super::dictionary::JITTER;
use super::{Bumps, Dictionary};
use crate::model::Estimate;
use crate::random::{Chance, Random, Stream};
use crate::space::{Grid, Point, Variable};
use nalgebra::{DMatrix, DVector};

const BANDWIDTH: [f64; 3] = [0.3, 0.5, 0.8];

type Function = Vec<(Point, f64)>;

fn kernel(a: &Point, b: &Point) -> f64 {
    libm::exp(-0.5 * (0..3).map(|i| ((a[i] - b[i]) / BANDWIDTH[i]).powi(2)).sum::<f64>())
}

fn value(function: &Function, x: &Point) -> f64 {
    function.iter().map(|(centre, weight)| weight * kernel(centre, x)).sum()
}

/// The distance between two functions in the kernel norm.
fn distance(a: &Function, b: &Function) -> f64 {
    let negated = b.iter().map(|&(centre, weight)| (centre, -weight));
    let gap: Function = a.iter().copied().chain(negated).collect();
    gap.iter().map(|(centre, weight)| weight * value(&gap, centre)).sum::<f64>().max(0.0).sqrt()
}

/// The function on these centres that is nearest to `whole`.
fn refit(whole: &Function, centres: &[Point]) -> Function {
    let size = centres.len();
    let gram = DMatrix::from_fn(size, size, |i, j| kernel(&centres[i], &centres[j]));
    let heights = DVector::from_fn(size, |i, _| value(whole, &centres[i]));
    let factor = (gram + DMatrix::identity(size, size) * JITTER).cholesky().unwrap();
    centres.iter().copied().zip(factor.solve(&heights).iter().copied()).collect()
}

fn plain_komp(whole: &Function, budget: f64) -> Function {
    let mut kept = whole.clone();
    loop {
        let without = |gone: usize| {
            let mut centres: Vec<Point> = kept.iter().map(|bump| bump.0).collect();
            centres.remove(gone);
            let smaller = refit(whole, &centres);
            (distance(whole, &smaller), smaller)
        };
        match (0..kept.len()).map(without).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((error, smaller)) if error <= budget => kept = smaller,
            _ => return kept,
        }
    }
}

fn empty_dictionary() -> Dictionary {
    Dictionary::new(Bumps::new(&BANDWIDTH, Grid::new(&[Variable::continuous("a", 0.0, 1.0)], 16)))
}

fn function_of(dictionary: &Dictionary) -> Function {
    let bumps = dictionary.bumps();
    (0..bumps.size()).map(|j| (bumps.centre(j), bumps.weights[j])).collect()
}

fn add_two_bumps(dictionary: &mut Dictionary, random: &mut Random) {
    for _ in 0..2 {
        dictionary.append(&random.unit_point(3), random.between(-1.0, 1.0));
    }
}

#[test]
fn fast_komp_keeps_the_points_and_weights_of_plain_komp() {
    for seed in 1..=5 {
        let (mut random, mut dictionary) =
            (Random::new(seed, Stream::Learning), empty_dictionary());
        let mut plain = Function::new();
        for _ in 0..60 {
            add_two_bumps(&mut dictionary, &mut random);
            plain.extend(function_of(&dictionary).iter().rev().take(2).rev());
            plain = plain_komp(&plain, 0.1);
            dictionary.prune(0.1, |_, _| ());

            let fast = function_of(&dictionary);
            assert!(fast.iter().map(|bump| bump.0).eq(plain.iter().map(|bump| bump.0)));
            assert!(distance(&fast, &plain) < 1e-4);
        }
        assert!((8..60).contains(&plain.len()), "pruning kept {} of 120", plain.len());
    }
}

#[test]
fn komp_stays_within_its_budget_over_a_long_run() {
    let (mut random, mut dictionary) = (Random::new(1, Stream::Learning), empty_dictionary());
    for step in 0..20_000 {
        dictionary.scale(0.99);
        add_two_bumps(&mut dictionary, &mut random);
        let before = function_of(&dictionary);
        dictionary.prune(0.05, |_, _| ());
        assert!(distance(&before, &function_of(&dictionary)) <= 0.0501, "at step {step}");
    }
}

#[test]
fn a_repeated_point_merges_with_its_twin() {
    let (mut dictionary, centre) = (empty_dictionary(), [0.2, 0.4, 0.6]);
    for _ in 0..100 {
        dictionary.append(&centre, 1.0);
        dictionary.prune(0.01, |_, _| ());
    }
    assert_eq!(dictionary.bumps().size(), 1);
    assert!((dictionary.bumps().q(&centre[..2], &centre[2..]) - 100.0).abs() < 1e-4);
}

#[test]
fn the_search_comes_close_to_a_fine_grid() {
    let (mut random, mut dictionary) = (Random::new(2, Stream::Learning), empty_dictionary());
    (0..10).for_each(|_| add_two_bumps(&mut dictionary, &mut random));
    let bumps = dictionary.bumps();
    for _ in 0..200 {
        let state = random.unit_point(2);
        let best = bumps.best(&state);
        assert!((bumps.q(&state, &best.action) - best.value).abs() < 1e-12);
        assert!((0..=1000).all(|i| bumps.q(&state, &[f64::from(i) / 1000.0]) < best.value + 1e-4));
    }
}
