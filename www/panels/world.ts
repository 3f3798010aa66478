import { html, nothing, type TemplateResult } from "lit";
import { figure, vector } from "../draw/format.js";
import type { Look } from "../draw/look.js";
import { Sheet } from "../draw/sheet.js";
import { words } from "../words.js";
import type { Panel, Stage } from "./panel.js";

/** The agent in its world, with a caption that says whose moves these are. */
export class WorldPanel implements Panel {
  readonly #stage: Stage;
  readonly #sheet = new Sheet();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  template(): TemplateResult {
    const { run, show } = this.#stage;
    const text = words.world;
    const caption =
      show.mode === "policy" && run.status.isOver ? text.finalPolicy : text[show.mode];
    const toggle = () => {
      show.wish = show.isPlayingPolicy ? "still" : "policy";
      this.#stage.refresh();
    };
    return html`<section class="card world" aria-label=${text.title}>
      <header>
        <h2>${text.title}</h2>
        <span class="muted">${caption}</span>
        ${run.isPlaying ? nothing : html`<button @click=${toggle}>${show.isPlayingPolicy ? text.hold : text.watch}</button>`}
      </header>
      <div class="picture">${this.#sheet.describe(`${text.title}: ${caption}`)}</div>
      <footer>${this.#readout()}</footer>
    </section>`;
  }

  draw(look: Look): void {
    const { run, show } = this.#stage;
    const paper = this.#sheet.open(look, show.picture);
    if (paper) run.scene.draw(paper, show.picture);
  }

  #readout(): TemplateResult {
    const { run, show } = this.#stage;
    const { state } = run.view.shape;
    const text = words.world;
    const last = show.picture.trail.at(-1) ?? show.picture.crowd.at(-1);
    return html`<span class="state">${text.state} <b>${vector(last?.state ?? show.picture.state, state)}</b></span>
      ${
        last &&
        html`<span class="action">${text.action} <b>${run.nameAction(last.action)}</b></span>
        <span class="reward">${text.reward} <b>${figure(Math.abs(last.reward) < 5e-4 ? 0 : last.reward)}</b></span>`
      }`;
  }
}
