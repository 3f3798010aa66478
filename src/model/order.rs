//! The one sort that all models share. Each instance of a generic sort would add 4 KB to the script.

/// The indices of some numbers, from the lowest number to the highest. Equal numbers keep their order.
pub fn rising_order(numbers: impl Iterator<Item = f64>) -> Vec<u32> {
    sorted(numbers.map(sort_key).zip(0..).collect())
}

pub fn sorted_by<T: Clone>(items: &[T], key: impl Fn(&T) -> f64) -> Vec<T> {
    rising_order(items.iter().map(key)).iter().map(|&index| items[index as usize].clone()).collect()
}

/// One coordinate's part of a place along a Z-shaped curve, which keeps neighbours together. The
/// leading bits of `count` coordinates, each from 0 to 1, are dealt out in turn.
pub fn z_bits(share: f64, turn: usize, count: usize) -> u32 {
    let bits = 16 / count;
    let level = ((share * f64::from(1 << bits)) as u32).min((1 << bits) - 1);
    (0..bits).map(|bit| (level >> bit & 1) << (bit * count + turn)).sum()
}

#[inline(never)]
fn sorted(mut keyed: Vec<(u64, u32)>) -> Vec<u32> {
    keyed.sort_unstable();
    keyed.iter().map(|&(_, index)| index).collect()
}

/// An integer that sorts as the number does, and compares faster.
fn sort_key(number: f64) -> u64 {
    let bits = number.to_bits();
    if number.is_sign_negative() { !bits } else { bits | 1 << 63 }
}
