//! The classical fourth-order Runge–Kutta step, for one degree of freedom.

/// Moves `[position, velocity]` on by `dt` under `acceleration(position, velocity)`.
pub fn step(state: [f64; 2], dt: f64, acceleration: impl Fn(f64, f64) -> f64) -> [f64; 2] {
    let slope = |[position, velocity]: [f64; 2]| [velocity, acceleration(position, velocity)];
    let ahead = |slope: [f64; 2], time: f64| [0, 1].map(|i| state[i] + time * slope[i]);
    let k1 = slope(state);
    let k2 = slope(ahead(k1, dt / 2.0));
    let k3 = slope(ahead(k2, dt / 2.0));
    let k4 = slope(ahead(k3, dt));
    ahead([0, 1].map(|i| k1[i] + 2.0 * k2[i] + 2.0 * k3[i] + k4[i]), dt / 6.0)
}
