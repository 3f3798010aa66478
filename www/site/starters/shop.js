/** @type {import("../../index.js").ProblemConfig} */
export const problem = {
  kind: "custom",
  timeLimit: 30,
  state: [{ name: "stock", min: 0, max: 10, discrete: true }],
  action: [{ name: "order", min: 0, max: 6, discrete: true }],
  start: () => [0],
  step([stock], [order], random) {
    const shelf = Math.min(10, stock + order);
    const sold = Math.min(shelf, Math.floor(5 * random()));
    const costs = (order > 0 ? 2 : 0) + order + 0.2 * shelf;
    return { next: [shelf - sold], reward: 3 * sold - costs, terminal: false };
  },
};
