// The panels of one run: their layout, and their drawing at each frame.

import { html, nothing, type TemplateResult } from "lit";
import type { Look } from "../draw/look.js";
import { ChartsPanel } from "../panels/charts.js";
import { FiguresPanel } from "../panels/figures/panel.js";
import { ModelPanel } from "../panels/model/panel.js";
import type { Panel, Stage } from "../panels/panel.js";
import { SlicePanel } from "../panels/slice.js";
import { SurfacePanel } from "../panels/surface/panel.js";
import { WorldPanel } from "../panels/world.js";
import type { Display } from "./options.js";
import type { Run } from "./run.js";
import { Show } from "./show.js";

type Name = Exclude<Display["panels"][number], "settings">;

const ROWS: Record<string, Name[]> = {
  main: ["world", "surface"],
  details: ["charts", "slice"],
  insides: ["model", "figures"],
};

/** In seconds: how seldom a panel is drawn while learning is short of time. At `max`, more seldom still. */
const RATION: Record<Name, number> = {
  world: 0.03,
  surface: 0.2,
  slice: 0.3,
  charts: 0.13,
  model: 0.3,
  figures: 0.25,
};

export class Dashboard {
  /** For each panel, the seconds since it was drawn. */
  readonly #waited = new Map<Name, number>();
  readonly stage: Stage;
  readonly #panels: Record<Name, Panel>;

  /** A run on the same problem keeps the `previous` one's view and pinned state. */
  constructor(run: Run, refresh: () => void, previous?: Dashboard) {
    const shapeOf = ({ view }: Run) => JSON.stringify(view.shape);
    const show = new Show(run);
    if (previous && shapeOf(previous.stage.run) === shapeOf(run)) {
      this.stage = Object.assign(previous.stage, { run, show });
      this.#panels = { ...previous.#panels, model: new ModelPanel(this.stage) };
      return;
    }
    const stage: Stage = { run, show, refresh };
    this.stage = stage;
    this.#panels = {
      world: new WorldPanel(stage),
      surface: new SurfacePanel(stage),
      slice: new SlicePanel(stage),
      charts: new ChartsPanel(stage),
      model: new ModelPanel(stage),
      figures: new FiguresPanel(stage),
    };
  }

  template({ panels }: Display): (TemplateResult | typeof nothing)[] {
    return Object.entries(ROWS).map(([row, names]) => {
      const shown = names.filter((name) => panels.includes(name));
      return shown.length === 0
        ? nothing
        : html`<div class="row ${row}">${shown.map((name) => this.#panels[name].template())}</div>`;
    });
  }

  draw({ panels }: Display, look: Look, seconds: number): void {
    const { run, show } = this.stage;
    const thrift = run.isBehind ? (run.rate === Infinity ? 2.5 : 1) : 0;
    show.update(seconds);
    for (const name of panels) {
      if (name === "settings") continue;
      const waited = (this.#waited.get(name) ?? 0) + seconds;
      const isDue = waited >= thrift * RATION[name];
      this.#waited.set(name, isDue ? 0 : waited);
      if (isDue) this.#panels[name].draw(look, waited);
      else this.#panels[name].prepare?.();
    }
  }
}
