import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Look } from "../../draw/look.js";
import { Sheet } from "../../draw/sheet.js";
import type { Run } from "../../element/run.js";
import { words } from "../../words.js";
import type { Panel, Stage } from "../panel.js";
import { crashes } from "./crashes.js";
import type { Figure } from "./figure.js";
import { marked, visits } from "./heat.js";
import { race } from "./race.js";
import { trials } from "./trials.js";

const FIGURES = { trials, visits, crashes, marked, race };
type Name = keyof typeof FIGURES;

/** The pictures of the dissertation, drawn from the run in the page. */
export class FiguresPanel implements Panel {
  readonly #stage: Stage;
  readonly #sheet = new Sheet();

  #current: { run: Run; name: Name; figure: Figure } | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Those that this run has, the most telling first. */
  get #names(): Name[] {
    const { kind, data } = this.#stage.run.config.method;
    if (this.#stage.run.isLogged) return ["visits"];
    if (kind === "value-iteration") return ["trials"];
    if (data?.source === "apl") return ["crashes", "marked", "race", "visits", "trials"];
    if (data?.source === "random") return ["crashes", "race", "visits", "trials"];
    return data?.source === "halton"
      ? ["trials", "visits", "crashes"]
      : ["visits", "trials", "crashes"];
  }

  get #name(): Name {
    return this.#names.find((name) => name === this.#stage.figure) ?? this.#names[0];
  }

  template(): TemplateResult {
    const text = words.figures;
    const choose = ({ target }: Event) => {
      this.#stage.figure = (target as HTMLSelectElement).value;
      this.#stage.refresh();
    };
    const { title, caption } = text[this.#name];
    return html`<div class="card figures">
      <header>
        <b>${text.title}</b>
        <select class="end" aria-label=${text.choose} @change=${choose}>
          ${this.#names.map((name) => html`<option value=${name} .selected=${live(name === this.#name)}>${text[name].title}</option>`)}
        </select>
      </header>
      <div class="picture">${this.#sheet.describe(text.description(title, this.#stage.run.step, caption))}</div>
      <footer class="muted">${caption}</footer>
    </div>`;
  }

  draw(look: Look, seconds: number): void {
    const [{ run }, name] = [this.#stage, this.#name];
    if (this.#current?.run !== run || this.#current.name !== name) {
      this.#current?.figure.close?.();
      this.#current = { run, name, figure: FIGURES[name](run) };
    }
    const { figure } = this.#current;
    const paper = this.#sheet.open(look, figure, figure.update(seconds));
    if (paper) figure.draw(paper);
  }
}
