import { html, nothing, type TemplateResult } from "lit";
import { figure, vector } from "../draw/format.js";
import type { Look } from "../draw/look.js";
import { arrow, label } from "../draw/shapes.js";
import { type Paper, Sheet } from "../draw/sheet.js";
import { words } from "../words.js";
import { Editing } from "./editing.js";
import type { Panel, Stage } from "./panel.js";
import { listenToStick } from "./stick.js";

/** The agent in its world, with a caption that says whose moves these are. */
export class WorldPanel implements Panel {
  readonly #stage: Stage;
  readonly #sheet = new Sheet();
  readonly #editing: Editing;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#editing = new Editing(stage, this.#sheet.canvas);
    listenToStick(this.#sheet.canvas, () => (this.#isDriving ? stage.show.driver : undefined));
  }

  get #isDriving(): boolean {
    return this.#stage.show.wish === "driving";
  }

  template(): TemplateResult {
    const { run, show, viewpoint, commands, refresh } = this.#stage;
    const text = words.world;
    const isEditing = this.#editing.tool !== undefined;
    const caption = run.isLogged
      ? text.logged
      : show.mode === "policy" && run.status.isOver
        ? text.finalPolicy
        : text[show.mode];
    const canvas = this.#sheet.describe(
      text.description(caption, vector(show.picture.state, run.view.shape.state)),
    );
    canvas.classList.toggle("driven", this.#isDriving || isEditing);
    const toggle = () => {
      show.wish = show.isPlayingPolicy ? "still" : "policy";
      refresh();
    };
    const drive = () => {
      if (this.#isDriving) show.wish = "still";
      else commands.safely(() => show.drive());
      canvas.tabIndex = -1;
      if (this.#isDriving) canvas.focus({ preventScroll: true });
      refresh();
    };
    const shove = (direction: number, name: string, sign: string) =>
      html`<button aria-label=${name} title=${name} @click=${() => show.shove(direction)}>${sign}</button>`;
    return html`<div class="card world">
      <header>
        <b>${text.title}</b>
        <span class="muted">${caption}</span>
        ${run.isPlaying || run.isLogged || this.#isDriving ? nothing : html`<button @click=${toggle}>${show.isPlayingPolicy ? text.hold : text.watch}</button>`}
        ${run.isLogged || isEditing ? nothing : html`<button @click=${drive}>${this.#isDriving ? text.stopDriving : text.drive}</button>`}
        ${this.#isDriving ? nothing : this.#editing.button()}
      </header>
      <div class="picture">
        ${canvas}
        ${run.scene.shove && show.mode !== "driving" ? html`<div class="shoves">${shove(-1, text.shoveLeft, "←")}${text.shove}${shove(1, text.shoveRight, "→")}</div>` : nothing}
      </div>
      <footer>${run.scene.usesAxes ? viewpoint.choice.axisMenus() : nothing}${isEditing ? this.#editing.toolbox() : show.mode === "driving" ? this.#scores() : this.#readout()}</footer>
    </div>`;
  }

  draw(look: Look): void {
    const { run, show } = this.#stage;
    const isWaiting = this.#isDriving && show.driver?.steps === 0;
    const [scene, { axes }] = [
      this.#editing.draft ?? run.scene,
      this.#stage.viewpoint.choice.plane,
    ];
    const paper = this.#sheet.open(look, scene, axes, show.picture, show.shoved, isWaiting);
    if (!paper) return;
    this.#editing.paper = paper;
    scene.draw(paper, show.picture, axes);
    if (show.shoved) drawShove(paper, show.shoved.direction);
    if (isWaiting)
      words.world.howToDrive.forEach((line, row) => {
        label(paper, line, [paper.width / 2, (1.4 + 1.3 * row) * look.em], {
          colour: look.text,
          bold: true,
          halo: look.card,
        });
      });
  }

  #scores(): TemplateResult | typeof nothing {
    const { driver } = this.#stage.show;
    if (!driver) return nothing;
    const text = words.world;
    return html`<span role="status" aria-live=${driver.isFinished ? "polite" : "off"}>
        ${text.you} <b class="reward">${figure(driver.score)}</b> · ${text.agent} <b class="reward">${figure(driver.agentScore)}</b>
      </span>
      ${driver.taught > 0 ? html`<span class="muted">${text.taught(driver.taught)}</span>` : nothing}`;
  }

  #readout(): TemplateResult {
    const { run, show, walk } = this.#stage;
    const { state } = run.view.shape;
    const text = words.world;
    const last =
      walk.isUnfinished && walk.known.length < 2
        ? undefined
        : (show.picture.trail.at(-1) ?? show.picture.crowd.at(-1));
    return html`<span class="state">${last ? text.from : text.state} <b>${vector(last?.state ?? show.picture.state, state)}</b></span>
      ${
        last &&
        html`<span class="action">${text.action} <b>${run.nameAction(last.action)}</b></span>
        <span class="reward">${text.reward} <b>${figure(Math.abs(last.reward) < 5e-4 ? 0 : last.reward)}</b></span>`
      }`;
  }
}

function drawShove({ ctx, width, height, look }: Paper, direction: number): void {
  const at = (share: number): [number, number] => [width * (0.5 - direction * share), 0.2 * height];
  arrow(ctx, at(0.3), at(0.1), look.penalty, 0.6 * look.em);
}
