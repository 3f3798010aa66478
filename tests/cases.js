// What the tests in Node and in the browser both run through.

export const PROBLEMS = [
  "maze",
  "left-right",
  "line",
  "hill-car",
  "mountain-car",
  "cart-pendulum",
  "swing-up",
  "rocket",
];

/** Settings that make each method's run short. */
export const SHORT = {
  tabular: { steps: 300 },
  "nadaraya-watson": { steps: 100 },
  kq: { steps: 200 },
  "fitted-q": { iterations: 3, data: { transitions: 300 } },
  "value-iteration": { iterations: 3, points: 9 },
};
