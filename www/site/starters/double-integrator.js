/** @type {import("../../index.js").ProblemConfig} */
export const problem = {
  kind: "custom",
  timeLimit: 60,
  state: [
    { name: "position", min: -2, max: 2 },
    { name: "velocity", min: -2, max: 2 },
  ],
  action: [{ name: "push", min: -2, max: 2 }],
  start: (random) => [2 * random() - 1, 2 * random() - 1],
  step([position, velocity], [push]) {
    const dt = 0.1;
    const cost = position ** 2 + 0.1 * velocity ** 2 + 0.1 * push ** 2;
    const next = [position + dt * velocity, velocity + dt * push];
    return { next, reward: -cost, terminal: false };
  },
};
