// The Share dialog: a link to this very moment, the lines that embed it, and files.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { engine } from "../core/wasm.js";
import { CONTROLS, type Display, PANELS } from "../element/options.js";
import { sightOf } from "../element/sight.js";
import type { Stage } from "../panels/panel.js";
import { words } from "../words.js";
import { type Exporter, exportsSection } from "./exports.js";
import { copyField, download } from "./files.js";
import { type Attributes, pack } from "./link.js";
import { frame, offlinePage, twoLines } from "./snippets.js";

type Choice = "panels" | "controls";

export class ShareDialog {
  readonly #stage: Stage;
  readonly #site: URL | undefined;
  readonly #moment: Attributes;
  readonly #step: number;
  readonly #chosen: Record<Choice, string[]>;
  #hashes: string[] = [];
  #height = 700;
  #error: string | undefined;

  constructor(stage: Stage, { panels, controls, settings }: Display, site: URL | undefined) {
    this.#stage = stage;
    this.#site = site;
    this.#chosen = { panels, controls };
    this.#step = stage.run.step;
    this.#moment = {
      config: JSON.stringify(stage.run.view.lab.config),
      view: JSON.stringify(sightOf(stage)),
      ...(settings && { settings: settings.join(" ") }),
    };
    this.#makeLinks();
  }

  #attributes(isEmbedded: boolean): Attributes {
    const { panels, controls } = this.#chosen;
    const shown = { ...this.#moment, panels: panels.join(" "), controls: controls.join(" ") };
    const view = JSON.stringify({ ...JSON.parse(this.#moment.view), step: undefined });
    return isEmbedded ? { ...shown, view, "start-at": String(this.#stage.run.bookmark) } : shown;
  }

  #makeLinks(): void {
    this.#attempt(async () => {
      this.#hashes = await Promise.all(
        [false, true].map((isEmbedded) => pack(this.#attributes(isEmbedded), engine())),
      );
    });
  }

  async #attempt(act: () => unknown): Promise<void> {
    this.#error = undefined;
    try {
      await act();
    } catch (error) {
      this.#error = (error as Error).message;
    }
    this.#stage.refresh();
  }

  template(exporter: Pick<Exporter, "cards" | "drawFinely">, close: () => void): TemplateResult {
    const text = words.share;
    const { run } = this.#stage;
    const obstacle = run.view.firstStep > 0 ? text.otherEngine : undefined;
    return html`<dialog aria-label=${words.shareButton} @close=${close} ${ref(showModal)}>
      <header><b>${text.title(this.#step)}</b><button @click=${close}>${text.close}</button></header>
      ${this.#error ? html`<p class="alert" role="alert">${this.#error}</p>` : nothing}
      ${obstacle ? html`<section><p>${obstacle}</p></section>` : this.#addresses()}
      ${exportsSection({ ...exporter, stage: this.#stage, attempt: (act) => this.#attempt(act) })}
      ${obstacle ? nothing : html`<section><b>${text.preview}</b>${guard(Object.values(this.#chosen), () => this.#preview())}</section>`}
    </dialog>`;
  }

  #addresses(): TemplateResult {
    const text = words.share;
    const [site, [link, embedded], attributes] = [this.#site, this.#hashes, this.#attributes(true)];
    return html`<section>
      ${this.#choices("panels", PANELS)}${this.#choices("controls", CONTROLS)}
      ${site && link ? copyField(text.link, new URL(`index.html${link}`, site).href) : nothing}
      ${copyField(text.element, twoLines(attributes, site))}
      ${site && embedded ? copyField(text.frame, frame(embedded, site, this.#height)) : nothing}
      ${site ? nothing : html`<p class="muted">${text.noSite}</p>`}
      <div class="choices"><span>${text.offline}</span><button @click=${() => download("qscape.html", offlinePage(attributes))}>${text.page}</button></div>
    </section>`;
  }

  #choices(kind: Choice, names: readonly string[]): TemplateResult {
    const text = words.share;
    const toggle = (name: string) => {
      this.#chosen[kind] = names.filter(
        (other) => this.#chosen[kind].includes(other) !== (other === name),
      );
      this.#makeLinks();
    };
    return html`<div class="choices" role="group" aria-label=${text.kinds[kind]}><span>${text.kinds[kind]}</span>
      ${names.map((name) => html`<label><input type="checkbox" .checked=${this.#chosen[kind].includes(name)} @change=${() => toggle(name)} />${text[kind][name]}</label>`)}
    </div>`;
  }

  #preview(): TemplateResult {
    const element = document.createElement("q-scape");
    for (const [name, value] of Object.entries(this.#attributes(true)))
      element.setAttribute(name, value);
    element.inert = true;
    // The host page listens for the events of the real element, not of this one.
    for (const name of ["ready", "progress", "done", "error"])
      element.addEventListener(`qscape-${name}`, (event) => event.stopPropagation());
    element.addEventListener("qscape-ready", () =>
      requestAnimationFrame(() => {
        this.#height = element.offsetHeight + 20;
        this.#stage.refresh();
      }),
    );
    return html`<div class="preview" tabindex="0">${element}</div>`;
  }
}

/** Lit calls this before the dialog is in the page. */
function showModal(dialog: Element | undefined): void {
  queueMicrotask(() => dialog?.isConnected && (dialog as HTMLDialogElement).showModal());
}
