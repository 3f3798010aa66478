import { html, nothing, type TemplateResult } from "lit";
import type { Look } from "../../draw/look.js";
import { clamp, type Xy } from "../../draw/shapes.js";
import { Changes, type Paper, Sheet } from "../../draw/sheet.js";
import { words } from "../../words.js";
import type { Panel, Stage } from "../panel.js";
import { Camera } from "./camera.js";
import { Field } from "./field.js";
import { listen } from "./gestures.js";
import { drawAgent, drawProbe } from "./markers.js";
import { Painter, type ViewName } from "./painter.js";
import { axisOf, PlaneChoice } from "./plane.js";
import type { Projection } from "./projection.js";

const PATH_LENGTH = 150;
const SECONDS_TO_SETTLE = 0.3;

/** Q over two variables: as a relief, as a map, or as the policy that follows from it. */
export class SurfacePanel implements Panel {
  readonly #stage: Stage;
  readonly #sheet = new Sheet();
  readonly #field = new Field();
  readonly #painter = new Painter();
  readonly #choice: PlaneChoice;
  readonly #movement = new Changes();
  #secondsStill = 0;
  #wantedView: ViewName;
  #camera: Camera;
  #showsParts = true;
  #projection: Projection | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#choice = new PlaneChoice(stage.run, stage.refresh);
    // A few cells read better as a table than as a landscape.
    this.#wantedView = stage.run.view.coordinates[0].discrete ? "map" : "relief";
    // A surface over a floor plan is easier to match with the world from higher up.
    this.#camera = stage.run.scene.landmarks ? new Camera(-0.3, 0.9) : new Camera();
    listen(this.#sheet.canvas, {
      point: (at) => this.#choose("pointed", at && this.#projection?.fromCanvas(at)),
      click: (at) => this.#choose("pinned", this.#projection?.fromCanvas(at)),
      turn: (yaw, pitch) => {
        if (this.#view === "relief") this.#camera = this.#camera.turned(yaw, pitch);
      },
      nudge: (across, up) => {
        const shares = this.#choice.shares(stage.pinned ?? stage.show.picture.state);
        const [x, y] = [across, up].map((direction, side) => {
          const { min, max, discrete } = axisOf(stage.run, this.#choice.plane.axes[side]);
          return clamp(shares[side] + direction / (discrete ? Math.abs(max - min) : 32), 0, 1);
        });
        this.#choose("pinned", [x, y]);
      },
    });
  }

  /** With an action along an axis, the ridge shows the policy. */
  get #views(): ViewName[] {
    return this.#choice.hasActionAxis ? ["relief", "map"] : ["relief", "map", "policy"];
  }

  get #view(): ViewName {
    return this.#views.includes(this.#wantedView) ? this.#wantedView : "map";
  }

  template(): TemplateResult {
    const text = words.surface;
    const [across, up] = this.#choice.plane.axes.map((axis) => axisOf(this.#stage.run, axis).name);
    const canvas = this.#sheet.describe(
      text.description(this.#view === "policy" ? text.views.policy : text.title, across, up),
    );
    canvas.classList.toggle("turns", this.#view === "relief");
    const viewButton = (view: ViewName) =>
      html`<button aria-pressed=${view === this.#view} @click=${() => this.#setView(view)}>${text.views[view]}</button>`;
    return html`<section class="card surface" aria-label=${text.title}>
      <header>
        <h2>${text.title}</h2>
        ${this.#view === "policy" ? nothing : this.#choice.actionMenu()}
        <div class="segments end" role="group" aria-label=${text.view}>${this.#views.map(viewButton)}</div>
      </header>
      <div class="picture">${canvas}</div>
      <footer>${this.#choice.axisMenus()}${this.#keys()}${this.#choice.sliders()}</footer>
    </section>`;
  }

  prepare(): void {
    this.#field.sample(this.#stage.run);
  }

  draw(look: Look, seconds: number): void {
    const { run, show, pinned, pointed } = this.#stage;
    const field = this.#field;
    field.update(run, this.#choice.plane, seconds);
    const inputs = [field.version, this.#view, this.#camera, this.#showsParts];
    this.#secondsStill = this.#movement.since(...inputs) ? 0 : this.#secondsStill + seconds;
    const isStill = this.#secondsStill > SECONDS_TO_SETTLE && !run.isPlaying;
    const paper = this.#sheet.open(look, ...inputs, isStill, show.picture, pinned, pointed);
    if (!paper || !field.plane) return;

    const colourOf = (axis: number) => (this.#choice.isAction(axis) ? look.action : look.state);
    const [across, up] = field.plane.axes;
    this.#projection = this.#painter.draw(paper, {
      field,
      shape: run.view.shape,
      axes: field.plane.axes.map((axis) => ({
        ...axisOf(run, axis),
        colour: colourOf(axis),
        names: this.#choice.isAction(axis) ? run.scene.actionNames : undefined,
      })),
      view: this.#view,
      camera: this.#camera,
      showsParts: this.#showsParts,
      isStill,
      floorPlan: across === 0 && up === 1 ? run.scene : undefined,
    });
    if (this.#projection) this.#drawMarkers(paper, this.#projection);
  }

  #drawMarkers({ ctx, look }: Paper, projection: Projection): void {
    const { run, show, pinned, pointed } = this.#stage;
    const choice = this.#choice;
    const { trail, state, action } = show.picture;
    if (show.mode !== "crowd") {
      const earlier = trail.slice(-PATH_LENGTH).map((step) => [...step.state, ...step.action]);
      const path = [...earlier, [...state, ...action]].map((point) => choice.shares(point));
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
    // Along an action's axis, a state is marked at its best action.
    const place = (chosen: number[]) =>
      projection.toCanvas(
        choice.shares(choice.hasActionAxis ? [...chosen, ...run.view.lab.policy(chosen)] : chosen),
      );
    if (pointed) drawProbe(ctx, look, place(pointed), false);
    if (pinned) drawProbe(ctx, look, place(pinned), true);
  }

  #choose(role: "pointed" | "pinned", shares: Xy | undefined): void {
    this.#stage[role] = shares && this.#choice.stateAt(shares);
    this.#stage.refresh();
  }

  #setView(view: ViewName): void {
    this.#wantedView = view;
    if (view === "policy") this.#choice.showBest(true);
    this.#stage.refresh();
  }

  #keys(): TemplateResult {
    const text = words.surface;
    const toggle = () => {
      this.#showsParts = !this.#showsParts;
    };
    const parts = text.parts[this.#stage.run.view.config.method.kind];
    return html`<div class="keys">
      ${this.#choice.hasActionAxis ? html`<span class="key"><i class="swatch ridge"></i>${text.ridge}</span>` : nothing}
      ${
        parts
          ? html`<span class="key"><i class="swatch hatched"></i>${text.unvisited}</span>
      <label><input type="checkbox" .checked=${this.#showsParts} @change=${toggle} />${parts}</label>`
          : nothing
      }
    </div>`;
  }
}
