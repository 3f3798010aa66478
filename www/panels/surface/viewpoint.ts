// How surfaces are looked at. All of an element's surfaces share it, so they turn together.

import { html, type TemplateResult } from "lit";
import type { Run } from "../../element/run.js";
import { words } from "../../words.js";
import { Camera } from "./camera.js";
import { PlaneChoice } from "./plane.js";

export type ViewName = keyof typeof words.surface.views;

export class Viewpoint {
  readonly choice: PlaneChoice;
  camera: Camera;
  wanted: ViewName;
  showsParts = true;
  readonly #refresh: () => void;

  constructor(run: Run, refresh: () => void) {
    this.#refresh = refresh;
    this.choice = new PlaneChoice(run, refresh);
    // A few cells read better as a table than as a landscape.
    this.wanted = run.view.coordinates[0].discrete ? "map" : "relief";
    // A surface over a floor plan is easier to match with the world from higher up.
    this.camera = run.scene.landmarks ? new Camera(-0.3, 0.9) : new Camera();
  }

  /** With an action along an axis, the ridge shows the policy. */
  get #views(): ViewName[] {
    return this.choice.hasActionAxis ? ["relief", "map"] : ["relief", "map", "policy"];
  }

  get view(): ViewName {
    return this.#views.includes(this.wanted) ? this.wanted : "map";
  }

  buttons(): TemplateResult {
    const text = words.surface;
    const choose = (view: ViewName) => {
      this.wanted = view;
      if (view === "policy") this.choice.showBest(true);
      this.#refresh();
    };
    return html`<div class="segments end" role="group" aria-label=${text.view}>
      ${this.#views.map((view) => html`<button aria-pressed=${view === this.view} @click=${() => choose(view)}>${text.views[view]}</button>`)}
    </div>`;
  }
}
