/** @type {import("../../index.js").ProblemConfig} */
export const problem = {
  kind: "custom",
  timeLimit: 60,
  state: [
    { name: "across", min: 0, max: 10 },
    { name: "downstream", min: 0, max: 10 },
  ],
  action: [{ name: "heading", min: -1.5, max: 1.5 }],
  start: (random) => [0, 2 + 3 * random()],
  step([across, downstream], [heading], random) {
    const current = 0.024 * across * (10 - across) * (0.5 + random());
    const next = [across + 0.6 * Math.cos(heading), downstream + 0.6 * Math.sin(heading) + current];
    const [terminal, miss] = [next[0] >= 10, Math.abs(next[1] - 5)];
    const reward = terminal ? -3 * miss : -1;
    return { next, reward, terminal, success: terminal && miss < 1 };
  },
};
