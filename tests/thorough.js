// `npm test` tries a sample of the seeds and the pairs. `npm test -- --thorough` tries them all.

export const isThorough = Boolean(process.env.THOROUGH);

/** Options for a slow test in Node. One in the browser has "@thorough" in its title. */
export const thorough = { skip: !isThorough && "runs with --thorough" };

/** The seeds from 1 to `all`, or in a quick test only to `few`. */
export const seedsUpTo = (all, few) =>
  Array.from({ length: isThorough ? all : Math.min(all, few) }, (_, index) => index + 1);

/** Every `nth` item in a quick test. Each `turn` takes others, so that all come up in time. */
export const sampleOf = (items, nth, turn = 0) =>
  items.filter((_, index) => isThorough || (index + turn) % nth === 0);
