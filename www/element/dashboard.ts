// The panels of one run: their layout, and their drawing at each frame.

import { sort } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import type { Look } from "../draw/look.js";
import { ChartsPanel } from "../panels/charts.js";
import { FiguresPanel } from "../panels/figures/panel.js";
import { ModelPanel } from "../panels/model/panel.js";
import type { Panel, Stage } from "../panels/panel.js";
import { SlicePanel } from "../panels/slice.js";
import { StepsPanel } from "../panels/steps/panel.js";
import { SurfacePanel } from "../panels/surface/panel.js";
import { Viewpoint } from "../panels/surface/viewpoint.js";
import { TruthPanel } from "../panels/truth/panel.js";
import { WorldPanel } from "../panels/world.js";
import type { Commands } from "./commands.js";
import { Loop } from "./loop.js";
import type { Display } from "./options.js";
import type { Run } from "./run.js";
import { Show } from "./show.js";
import { Walk } from "./walk.js";

type Name = Exclude<Display["panels"][number], "settings">;

const ROWS: Record<string, Name[]> = {
  main: ["world", "surface", "steps"],
  details: ["charts", "slice"],
  insides: ["model", "figures"],
  checks: ["truth"],
};

/** In seconds: how seldom a panel is drawn while learning is short of time. At `max`, more seldom still. */
const RATION: Record<Name, number> = {
  world: 0.03,
  surface: 0.2,
  slice: 0.3,
  charts: 0.13,
  model: 0.3,
  figures: 0.25,
  steps: 0.3,
  truth: 0.3,
};
/** The same, for a panel that is scrolled out of sight. */
const UNSEEN_RATION = 1.5;
/** How long the panels draw for a frame, while learning is short of time and while it is not. */
const DRAWING_MS = { behind: 3, usual: 6 };
/**
 * Frames that are far apart must each draw more, or a surface would take seconds to paint. They
 * get only this share of the gap, so that drawing more does not itself keep them apart.
 */
const DRAWING_SHARE = 0.2;

/** What one animation frame draws with. */
export interface Frame {
  display: Display;
  root: HTMLElement;
  look: Look;
  /** Since the last frame. */
  seconds: number;
}

export class Dashboard {
  /** For each panel, the seconds since it was drawn. */
  readonly #waited = new Map<Name, number>();
  readonly #drawn = new Set<Name>();
  #isNewStep = false;
  readonly stage: Stage;
  readonly #panels: Record<Name, Panel>;

  /** A run on the same problem keeps the `previous` one's view and pinned state. */
  constructor(run: Run, commands: Commands, refresh: () => void, previous?: Dashboard) {
    const shapeOf = ({ view }: Run) => JSON.stringify(view.shape);
    const walk = new Walk(run);
    const show = new Show(run, walk);
    walk.hidesResults = previous?.stage.walk.hidesResults ?? false;
    if (previous && shapeOf(previous.stage.run) === shapeOf(run)) {
      this.stage = Object.assign(previous.stage, { run, show, walk });
      this.#panels = { ...previous.#panels, model: new ModelPanel(this.stage) };
      return;
    }
    const stage: Stage = {
      run,
      show,
      walk,
      viewpoint: new Viewpoint(run, refresh),
      commands,
      refresh,
    };
    this.stage = stage;
    this.#panels = {
      world: new WorldPanel(stage),
      surface: new SurfacePanel(stage),
      slice: new SlicePanel(stage),
      charts: new ChartsPanel(stage),
      model: new ModelPanel(stage),
      figures: new FiguresPanel(stage),
      steps: new StepsPanel(stage),
      truth: new TruthPanel(stage),
    };
  }

  /** A log has no truth to be measured against. */
  #shown({ panels }: Display): Name[] {
    return panels.filter(
      (name): name is Name => name !== "settings" && !(name === "truth" && this.stage.run.isLogged),
    );
  }

  template(display: Display): (TemplateResult | typeof nothing)[] {
    const panels = this.#shown(display);
    this.stage.hasPicker = display.controls.includes("picker");
    // Two panels stand side by side, whichever they are.
    const others = Object.values(ROWS)
      .flat()
      .filter((name) => name !== "truth");
    const rows =
      others.filter((name) => panels.includes(name)).length > 2
        ? ROWS
        : { main: others, checks: ROWS.checks };
    return Object.entries(rows).map(([row, names]) => {
      const shown = names.filter((name) => panels.includes(name));
      return shown.length === 0
        ? nothing
        : html`<div class="row ${row}">${shown.map((name) => this.#panels[name].template())}</div>`;
    });
  }

  /** Draws until every picture is finished, however long that takes: for paper, or for a file. */
  finishDrawing(display: Display, look: Look): void {
    const { run, show, walk } = this.stage;
    walk.update(Infinity);
    show.update(0, 1);
    run.deadline = undefined;
    // Some panels draw one of their pictures at each call.
    for (let turn = 0; turn < 12; turn++)
      for (const name of this.#shown(display)) this.#panels[name].draw(look, 1);
  }

  /** The world moves, so it never waits for the other panels. */
  drawWorld(frame: Frame, pace: number): void {
    const { show, walk } = this.stage;
    this.#isNewStep = walk.update(frame.seconds);
    if (this.#isNewStep) this.stage.refresh();
    show.update(frame.seconds, pace);
    this.#drawInTurn(frame, (name) => name === "world");
  }

  drawOthers(frame: Frame): void {
    this.#drawInTurn(frame, (name) => name !== "world");
  }

  /** Once the time is spent the remaining panels wait, and are first in line at the next frame. */
  #drawInTurn(frame: Frame, isWanted: (name: Name) => boolean): void {
    const { run } = this.stage;
    const { display, look, seconds } = frame;
    const least = run.isBehind ? DRAWING_MS.behind : DRAWING_MS.usual;
    const ms = Math.max(least, DRAWING_SHARE * 1000 * seconds);
    const deadline = performance.now() + Loop.share * ms;
    [run.deadline, run.stretch] = [deadline, Math.max(1, ms / DRAWING_MS.usual)];

    const turns = this.#shown(display)
      .filter(isWanted)
      .map((name) => {
        const waited = (this.#waited.get(name) ?? 0) + seconds;
        this.#waited.set(name, waited);
        return { name, waited, overdue: waited - this.#ration(name, frame) };
      });
    for (const { name, waited, overdue } of sort(turns, ({ overdue }) => -overdue)) {
      if (overdue < 0) break;
      this.#waited.set(name, 0);
      this.#drawn.add(name);
      this.#panels[name].draw(look, waited);
      if (performance.now() > deadline) break;
    }
  }

  /** The seconds that a panel must wait between two drawings. */
  #ration(name: Name, { root }: Frame): number {
    const { isHurried, isPlaying, isSeeking, rate } = this.stage.run;
    if (this.#isNewStep && name === "steps") return -Infinity;
    if (!isInSight(root.querySelector(`.card.${name}`)))
      return isPlaying || isHurried ? UNSEEN_RATION : 0;
    if (!isHurried || this.#panels[name].isUnfinished || !this.#drawn.has(name)) return 0;
    return (rate === Infinity || isSeeking ? 2.5 : 1) * RATION[name];
  }
}

function isInSight(card: Element | null): boolean {
  const { top = 0, bottom = 0 } = card?.getBoundingClientRect() ?? {};
  return bottom > 0 && top < innerHeight;
}
