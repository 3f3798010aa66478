import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Variable } from "../../core/types.js";
import type { Plane } from "../../core/view.js";
import { reading } from "../../draw/format.js";
import type { Look } from "../../draw/look.js";
import { clamp, mix, scale, type Xy } from "../../draw/shapes.js";
import { Changes, type Paper, Sheet } from "../../draw/sheet.js";
import { words } from "../../words.js";
import type { Panel, Stage } from "../panel.js";
import { Camera } from "./camera.js";
import { Field } from "./field.js";
import { listen } from "./gestures.js";
import { areAlike } from "./map.js";
import { drawAgent, drawProbe } from "./markers.js";
import { Painter, type ViewName } from "./painter.js";
import type { Projection } from "./projection.js";

const VIEWS: ViewName[] = ["relief", "map", "policy"];
const PATH_LENGTH = 150;
const SECONDS_TO_SETTLE = 0.3;

/** Q over two variables: as a relief, as a map, or as the policy that follows from it. */
export class SurfacePanel implements Panel {
  readonly #stage: Stage;
  readonly #sheet = new Sheet();
  readonly #field = new Field();
  readonly #painter = new Painter();
  readonly #variables: Variable[];
  readonly #stateCount: number;
  readonly #movement = new Changes();
  #secondsStill = 0;
  #view: ViewName = "relief";
  #camera: Camera;
  #plane: Plane;
  #showsParts = true;
  #projection: Projection | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    const { state, action } = stage.run.view.shape;
    this.#variables = [...state, ...action];
    this.#stateCount = state.length;
    this.#plane = {
      axes: [0, 1],
      at: this.#variables.map(({ min, max }) => (min + max) / 2),
      maximise: true,
    };
    // A surface over a floor plan is easier to match with the world from higher up.
    this.#camera = areAlike(this.#variables) ? new Camera(-0.3, 0.9) : new Camera();
    listen(this.#sheet.canvas, {
      point: (at) => this.#choose("pointed", at && this.#projection?.fromCanvas(at)),
      click: (at) => this.#choose("pinned", this.#projection?.fromCanvas(at)),
      turn: (yaw, pitch) => {
        if (this.#view === "relief") this.#camera = this.#camera.turned(yaw, pitch);
      },
      nudge: (across, up) => {
        const [x, y] = this.#shares(stage.pinned ?? stage.show.picture.state);
        this.#choose("pinned", [clamp(x + across, 0, 1), clamp(y + up, 0, 1)]);
      },
    });
  }

  template(): TemplateResult {
    const text = words.surface;
    const [across, up] = this.#plane.axes.map((axis) => this.#variables[axis].name);
    const canvas = this.#sheet.describe(
      text.description(this.#view === "policy" ? text.views.policy : text.title, across, up),
    );
    canvas.classList.toggle("turns", this.#view === "relief");
    const viewButton = (view: ViewName) =>
      html`<button aria-pressed=${view === this.#view} @click=${() => this.#setView(view)}>${text.views[view]}</button>`;
    return html`<section class="card surface" aria-label=${text.title}>
      <header>
        <h2>${text.title}</h2>
        ${this.#view === "policy" ? nothing : this.#actionChoice()}
        <div class="segments end" role="group" aria-label=${text.view}>${VIEWS.map(viewButton)}</div>
      </header>
      <div class="picture">${canvas}</div>
      <footer>${this.#variables.map((_, index) => this.#heldSlider(index))}${this.#keys()}</footer>
    </section>`;
  }

  prepare(): void {
    this.#field.sample(this.#stage.run);
  }

  draw(look: Look, seconds: number): void {
    const { run, show, pinned, pointed } = this.#stage;
    const field = this.#field;
    field.update(run, this.#plane, seconds);
    const inputs = [field.version, this.#view, this.#camera, this.#showsParts];
    this.#secondsStill = this.#movement.since(...inputs) ? 0 : this.#secondsStill + seconds;
    const isStill = this.#secondsStill > SECONDS_TO_SETTLE && !run.isPlaying;
    const paper = this.#sheet.open(look, ...inputs, isStill, show.picture, pinned, pointed);
    if (!paper || !field.plane) return;

    const colourOf = (axis: number) => (axis < this.#stateCount ? look.state : look.action);
    const [across, up] = field.plane.axes;
    this.#projection = this.#painter.draw(paper, {
      field,
      shape: run.view.shape,
      axes: field.plane.axes.map((axis) => ({ ...this.#variables[axis], colour: colourOf(axis) })),
      view: this.#view,
      camera: this.#camera,
      showsParts: this.#showsParts,
      isStill,
      landmarks: across === 0 && up === 1 ? (run.scene.landmarks ?? []) : [],
    });
    if (this.#projection) this.#drawMarkers(paper, this.#projection);
  }

  #drawMarkers({ ctx, look }: Paper, projection: Projection): void {
    const { show, pinned, pointed } = this.#stage;
    const place = (point: number[]) => projection.toCanvas(this.#shares(point));
    const { trail, state, action } = show.picture;
    if (show.mode !== "crowd") {
      const now = place([...state, ...action]);
      const path = trail
        .slice(-PATH_LENGTH)
        .map((transition) => place([...transition.state, ...transition.action]));
      drawAgent(ctx, look, [...path, now]);
    }
    if (pointed) drawProbe(ctx, look, place(pointed), false);
    if (pinned) drawProbe(ctx, look, place(pinned), true);
  }

  /** Where a state, or a state and an action in a row, lies along the two axes. */
  #shares(point: number[]): Xy {
    const share = (axis: number) =>
      clamp(scale(this.#variables[axis], 0, 1)(point[axis] ?? this.#plane.at[axis]), 0, 1);
    return [share(this.#plane.axes[0]), share(this.#plane.axes[1])];
  }

  #choose(role: "pointed" | "pinned", shares: Xy | undefined): void {
    const { axes, at } = this.#plane;
    const along = ({ min, max }: Variable, index: number) =>
      shares && axes.includes(index) ? mix(min, max, shares[axes.indexOf(index)]) : at[index];
    this.#stage[role] = shares && this.#variables.map(along).slice(0, this.#stateCount);
    this.#stage.refresh();
  }

  #setView(view: ViewName): void {
    this.#view = view;
    this.#setPlane(view === "policy" ? { maximise: true } : {});
  }

  #setPlane(change: Partial<Plane>): void {
    this.#plane = { ...this.#plane, ...change };
    this.#stage.refresh();
  }

  #actionChoice(): TemplateResult {
    const text = words.surface;
    const { maximise } = this.#plane;
    const change = ({ target }: Event) =>
      this.#setPlane({ maximise: (target as HTMLSelectElement).selectedIndex === 0 });
    return html`<select aria-label=${text.shows} @change=${change}>
      <option .selected=${live(maximise)}>${text.best}</option>
      <option .selected=${live(!maximise)}>${text.chosen}</option>
    </select>`;
  }

  /** A slider for a variable that is neither an axis nor maximised over. */
  #heldSlider(index: number): TemplateResult | typeof nothing {
    const { axes, at, maximise } = this.#plane;
    const isState = index < this.#stateCount;
    if (axes.includes(index) || (maximise && !isState)) return nothing;
    const variable = this.#variables[index];
    const slide = ({ target }: Event) =>
      this.#setPlane({ at: at.with(index, (target as HTMLInputElement).valueAsNumber) });
    const step = variable.discrete ? 1 : (variable.max - variable.min) / 40;
    return html`<label class="held ${isState ? "state" : "action"}">
      ${variable.name}
      <input type="range" min=${variable.min} max=${variable.max} step=${step} .value=${String(at[index])} @input=${slide} />
      <output aria-hidden="true">${reading(at[index], variable)}</output>
    </label>`;
  }

  #keys(): TemplateResult {
    const text = words.surface;
    const toggle = () => {
      this.#showsParts = !this.#showsParts;
    };
    return html`<div class="keys">
      <span class="key"><i class="swatch hatched"></i>${text.unvisited}</span>
      <label><input type="checkbox" .checked=${this.#showsParts} @change=${toggle} />${text.parts[this.#stage.run.view.config.method.kind]}</label>
    </div>`;
  }
}
