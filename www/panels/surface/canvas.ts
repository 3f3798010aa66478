// One picture of a field, which can be turned, pointed at and pinned.

import { figure, vector } from "../../draw/format.js";
import type { Look } from "../../draw/look.js";
import { clamp, type Xy } from "../../draw/shapes.js";
import { Changes, type Paper, Sheet } from "../../draw/sheet.js";
import { words } from "../../words.js";
import type { Stage } from "../panel.js";
import { sketchOf } from "../steps/sketch.js";
import { Field, SIDE } from "./field.js";
import { listen } from "./gestures.js";
import { drawAgent, drawProbe } from "./markers.js";
import { drawSketch } from "./overlay.js";
import { Painter, type Topic } from "./painter.js";
import { axisOf } from "./plane.js";
import type { Projection } from "./projection.js";

const PATH_LENGTH = 150;
const SECONDS_TO_SETTLE = 0.3;

export class SurfaceCanvas {
  readonly field = new Field();
  readonly #stage: Stage;
  readonly #topic: Topic;
  readonly #sheet = new Sheet();
  readonly #painter = new Painter();
  readonly #movement = new Changes();
  #secondsStill = 0;
  #projection: Projection | undefined;

  constructor(stage: Stage, topic: Topic) {
    this.#stage = stage;
    this.#topic = topic;
    const { viewpoint } = stage;
    listen(this.#sheet.canvas, {
      point: (at) => this.#choose("pointed", at && this.#projection?.fromCanvas(at)),
      click: (at) => this.#choose("pinned", this.#projection?.fromCanvas(at)),
      turn: (yaw, pitch) => {
        if (viewpoint.view === "relief") viewpoint.camera = viewpoint.camera.turned(yaw, pitch);
      },
      nudge: (across, up) => {
        const shares = viewpoint.choice.shares(stage.pinned ?? stage.show.picture.state);
        const [x, y] = [across, up].map((direction, side) => {
          const { min, max, discrete } = axisOf(stage.run, viewpoint.choice.plane.axes[side]);
          return clamp(shares[side] + direction / (discrete ? Math.abs(max - min) : 32), 0, 1);
        });
        this.#choose("pinned", [x, y]);
      },
    });
  }

  /** The canvas, with a description of what it shows now. */
  describe(title: string): HTMLCanvasElement {
    const { run, viewpoint } = this.#stage;
    const [across, up] = viewpoint.choice.plane.axes.map((axis) => axisOf(run, axis).name);
    const { lowest, highest, top } = this.field.extremes;
    const peak = viewpoint.choice.stateAt([
      (top % SIDE) / (SIDE - 1),
      Math.floor(top / SIDE) / (SIDE - 1),
    ]);
    const canvas = this.#sheet.describe(
      words.surface.description(
        title,
        across,
        up,
        figure(lowest),
        figure(highest),
        vector(peak, run.view.shape.state),
      ),
    );
    canvas.classList.toggle("turns", viewpoint.view === "relief");
    return canvas;
  }

  draw(look: Look, seconds: number): void {
    const { run, show, walk, viewpoint, pinned, pointed } = this.#stage;
    const { view, camera, showsParts, choice } = viewpoint;
    const { field } = this;
    field.glide(seconds);
    const inputs = [field.version, view, camera, showsParts];
    this.#secondsStill = this.#movement.since(...inputs) ? 0 : this.#secondsStill + seconds;
    const isStill = this.#secondsStill > SECONDS_TO_SETTLE && !run.isPlaying;
    const isMain = this.#topic === "learned";
    const live = isMain ? [show.picture, walk.line, walk.index, walk.isSecret] : [];
    const paper = this.#sheet.open(look, ...inputs, isStill, pinned, pointed, ...live);
    if (!paper || !field.plane) return;

    const [across, up] = field.plane.axes;
    this.#projection = this.#painter.draw(paper, {
      topic: this.#topic,
      field,
      shape: run.view.shape,
      axes: field.plane.axes.map((axis) => ({
        ...axisOf(run, axis),
        colour: choice.isAction(axis) ? look.action : look.state,
        names: choice.isAction(axis) ? run.scene.actionNames : undefined,
      })),
      view: view === "policy" && this.#topic === "error" ? "map" : view,
      camera,
      showsParts: showsParts && isMain,
      isStill,
      floorPlan: across === 0 && up === 1 ? run.scene : undefined,
    });
    if (!this.#projection) return;
    if (isMain && walk.index !== undefined)
      drawSketch(paper, this.#projection, choice, sketchOf(walk, run));
    else if (isMain && show.mode !== "crowd") this.#drawPath(paper, this.#projection);
    this.#drawProbes(paper, this.#projection);
  }

  #drawPath({ ctx, look }: Paper, projection: Projection): void {
    const { run, show, viewpoint } = this.#stage;
    const { trail, state, action } = show.picture;
    const isBoard = run.view.coordinates[0].discrete;
    const earlier = isBoard
      ? []
      : trail.slice(-PATH_LENGTH).map((step) => [...step.state, ...step.action]);
    const path = [...earlier, [...state, ...action]].map((point) => viewpoint.choice.shares(point));
    const wraps = ([x, y]: Xy, index: number) =>
      index > 0 && Math.hypot(x - path[index - 1][0], y - path[index - 1][1]) > 0.6;
    const unbroken = path.slice(
      run.view.shape.hasAngle ? Math.max(0, path.findLastIndex(wraps)) : 0,
    );
    drawAgent(
      ctx,
      look,
      unbroken.map((shares) => projection.toCanvas(shares)),
    );
  }

  #drawProbes({ ctx, look }: Paper, projection: Projection): void {
    const {
      run,
      viewpoint: { choice },
      pinned,
      pointed,
    } = this.#stage;
    // Along an action's axis, a state is marked at its best action.
    const place = (chosen: number[]) =>
      projection.toCanvas(
        choice.shares(choice.hasActionAxis ? [...chosen, ...run.view.lab.policy(chosen)] : chosen),
      );
    if (pointed) drawProbe(ctx, look, place(pointed), false);
    if (pinned) drawProbe(ctx, look, place(pinned), true);
  }

  #choose(role: "pointed" | "pinned", shares: Xy | undefined): void {
    this.#stage[role] = shares && this.#stage.viewpoint.choice.stateAt(shares);
    this.#stage.refresh();
  }
}
