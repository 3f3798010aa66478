//! Inner loops, shaped so that the compiler turns them into SIMD. They use only plain
//! arithmetic in a fixed order, so every platform gets the same bits.

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let count = left.len().min(right.len());
    let (left_fours, left_rest) = left[..count].as_chunks::<4>();
    let (right_fours, right_rest) = right[..count].as_chunks::<4>();
    let mut sums = [0.0; 4];
    for (left, right) in left_fours.iter().zip(right_fours) {
        sums = [0, 1, 2, 3].map(|lane| sums[lane] + left[lane] * right[lane]);
    }
    let rest = left_rest.iter().zip(right_rest).fold(0.0, |sum, (a, b)| sum + a * b);
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}

/// `target += factor · source`
#[inline(always)]
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    let count = target.len().min(source.len());
    let (target_fours, target_rest) = target[..count].as_chunks_mut::<4>();
    let (source_fours, source_rest) = source[..count].as_chunks::<4>();
    for (target, source) in target_fours.iter_mut().zip(source_fours) {
        *target = [0, 1, 2, 3].map(|lane| target[lane] + factor * source[lane]);
    }
    for (target, source) in target_rest.iter_mut().zip(source_rest) {
        *target += factor * source;
    }
}

/// Replaces each squared distance d by exp(−d/2).
///
/// `libm::exp` branches and so stays scalar, and SIMD libraries round differently by platform.
pub fn gaussians(squared_distances: &mut [f64]) {
    /// Adding this rounds a number to an integer, which lands in the low bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    /// ln 2 in two parts; the first is short enough that its multiples are exact.
    const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];
    const FACTORIALS: [f64; 12] =
        [1., 1., 2., 6., 24., 120., 720., 5040., 40320., 362880., 3628800., 39916800.];
    /// Beyond this the kernel counts as 0, which keeps slow subnormal numbers out of the sums.
    const REACH: f64 = 200.0;
    for distance in squared_distances {
        // exp(x) = 2^n · exp(rest), and the rest is small enough for a short series.
        let x = -0.5 * *distance;
        let shifted = x * std::f64::consts::LOG2_E + ROUNDER;
        let n = shifted - ROUNDER;
        let rest = x - n * LN_2[0] - n * LN_2[1];
        // Terms are summed in pairs and fours, which the processor can work on side by side.
        let (square, fourth) = (rest * rest, rest * rest * (rest * rest));
        let pair = |k: usize| 1.0 / FACTORIALS[k] + rest * (1.0 / FACTORIALS[k + 1]);
        let four = |k: usize| pair(k) + square * pair(k + 2);
        let series = four(0) + fourth * (four(4) + fourth * four(8));
        let power_of_two = f64::from_bits(shifted.to_bits().wrapping_add(1023) << 52);
        *distance = if *distance < REACH { series * power_of_two } else { 0.0 };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn gaussians_agree_with_libm() {
        let distances: Vec<f64> = (0..30_000).map(|i| f64::from(i) * 0.00666).collect();
        let mut values = distances.clone();
        super::gaussians(&mut values);
        assert_eq!(values[0], 1.0);
        for (distance, value) in distances.iter().zip(values) {
            assert!((value / libm::exp(-0.5 * distance) - 1.0).abs() < 1e-14, "at {distance}");
        }
    }
}
