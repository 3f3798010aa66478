// dist/qscape.js: the element, and the library as `globalThis.Qscape`.

import { QScape } from "./element/q-scape.js";
import { createProblem, engine, init, Lab, presets } from "./index.js";

// A page may load the script twice. The first copy stays.
if (!customElements.get("q-scape")) {
  Object.assign(globalThis, { Qscape: { createProblem, engine, init, Lab, presets } });
  customElements.define("q-scape", QScape);
}
