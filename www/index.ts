// The library. Everything exported here is promised for good.

export { Lab } from "./core/lab.js";
export { presets } from "./core/presets.js";
export { createProblem } from "./core/problem.js";
export type * from "./core/types.js";
export { engine, init } from "./core/wasm.js";
export { race, sweep } from "./study/studies.js";
export type * from "./study/types.js";
