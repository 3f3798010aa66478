// dist/qscape.js: the elements, and the library as `globalThis.Qscape`.

import { QCompare } from "./compare/q-compare.js";
import { QScape } from "./element/q-scape.js";
import * as library from "./index.js";

// A page may load the script twice. The first copy stays.
if (!customElements.get("q-scape")) {
  Object.assign(globalThis, { Qscape: { ...library } });
  customElements.define("q-scape", QScape);
  customElements.define("q-compare", QCompare);
}
