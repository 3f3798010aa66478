/** The best linear controller of x′ = A·x + B·u with cost xᵀ·Q·x + r·u², by Riccati's iteration. */
export function lqr({ A, B, Q, r }) {
  const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
  const columns = (M) => M.map((_, j) => M.map((row) => row[j]));
  let [P, gains] = [Q, []];
  for (let turn = 0; turn < 2000; turn++) {
    const PB = P.map((row) => dot(row, B));
    const PA = columns(A).map((column) => P.map((row) => dot(row, column)));
    const pull = columns(A).map((column) => dot(column, PB));
    gains = pull.map((x) => x / (r + dot(B, PB)));
    P = Q.map((row, i) => row.map((q, j) => q + dot(columns(A)[i], PA[j]) - pull[i] * gains[j]));
  }
  return (state) => [-dot(gains, state)];
}

/** The cost of a policy over the cost of `best`, from the same 100 starts. Actions and states keep their bounds. */
export function costRatio(problem, policy, best) {
  const within = (variables, numbers) =>
    numbers.map((x, i) => Math.min(variables[i].max, Math.max(variables[i].min, x)));
  const cost = (choose) => {
    let [sum, drawn] = [0, 0];
    const random = () => (++drawn * drawn * 0.618034 + drawn * 0.414214) % 1;
    for (let episode = 0; episode < 100; episode++) {
      let state = problem.start(random);
      for (let step = 0; step < problem.timeLimit; step++) {
        const { next, reward } = problem.step(state, within(problem.action, choose(state)));
        [state, sum] = [within(problem.state, next), sum - reward];
      }
    }
    return sum;
  };
  return cost(policy) / cost(best);
}
