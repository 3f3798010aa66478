import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { Config } from "../core/types.js";
import type { Declaration, View } from "../core/view.js";
import { type Display, refusal } from "../element/options.js";
import type { Commands } from "../element/toolbar.js";
import { words } from "../words.js";
import { fromText, toText } from "./typing.js";

/** A form made from the settings' declarations. Rust checks what is typed. */
export class SettingsPanel {
  readonly #commands: Commands;
  readonly #refresh: () => void;
  #refused: { view: View; path: string; text: string; message: string } | undefined;

  constructor(commands: Commands, refresh: () => void) {
    this.#commands = commands;
    this.#refresh = refresh;
  }

  /** Refuses a `settings` attribute that names something this run does not have. */
  static check(view: View, { settings = [] }: Display): void {
    const unknown = settings.find(
      (name) => !view.settings.some((setting) => isNamed(setting, name)),
    );
    if (unknown)
      throw refusal(
        "settings",
        `a list from: ${view.settings.map(({ path }) => path).join(" ")}`,
        unknown,
      );
  }

  template(view: View, display: Display): unknown {
    return guard([view, display, this.#refused], () => {
      const { settings: names, panels } = display;
      if (names) {
        const chosen = view.settings.filter((setting) =>
          names.some((name) => isNamed(setting, name)),
        );
        return chosen.length === 0
          ? nothing
          : html`<div class="card settings">${this.#fields(view, chosen)}</div>`;
      }
      if (!panels.includes("settings")) return nothing;
      const text = words.settings;
      const under = (prefix: string) =>
        view.settings.filter(({ path, applies }) => applies && path.startsWith(prefix));
      return html`<details class="card settings" ?open=${panels.length === 1}>
        <summary>${text.title}<span class="muted">${text.note}</span></summary>
        <h3>${text.groups.method}</h3>
        ${this.#fields(view, [...under("method."), ...under("seed")])}
        <h3>${text.groups.problem}</h3>
        ${this.#fields(view, under("problem."))}
      </details>`;
    });
  }

  #fields(view: View, settings: Declaration[]): TemplateResult {
    return html`<div class="fields">${settings.map((setting) => this.#field(view, setting))}</div>`;
  }

  #field(view: View, setting: Declaration): TemplateResult {
    const { path, label, help, choices, value } = setting;
    const refused =
      this.#refused?.view === view && this.#refused.path === path ? this.#refused : undefined;
    const change = ({ target }: Event) =>
      this.#apply(view, setting, (target as HTMLInputElement).value);
    const input =
      choices.length > 0
        ? html`<select id=${path} aria-describedby="${path}-help" @change=${change}>
            ${choices.map((choice) => html`<option .selected=${live(choice === value)}>${choice}</option>`)}
          </select>`
        : html`<input id=${path} type="text" spellcheck="false" autocomplete="off" title=${setting.allowed} aria-describedby="${path}-help"
            aria-invalid=${refused !== undefined} .value=${live(refused?.text ?? toText(value))} @change=${change} />`;
    return html`<div class="field">
      <label for=${path} title=${path}>${label}</label>${input}
      ${refused ? html`<p class="alert" role="alert">${refused.message}</p>` : nothing}
      <p class="muted" id="${path}-help">${help}</p>
    </div>`;
  }

  #apply(view: View, { path, choices, value }: Declaration, text: string): void {
    const typed = choices.find((choice) => String(choice) === text) ?? fromText(text, value);
    try {
      this.#commands.choose(withSetting(view.config, path, typed));
      this.#refused = undefined;
    } catch (error) {
      this.#refused = { view, path, text, message: (error as Error).message };
    }
    this.#refresh();
  }
}

/** `bandwidth`, `tree.minLeaf` and `method.alpha` all name settings, with all that lies under them. */
function isNamed({ path }: Declaration, name: string): boolean {
  return `.${path}.`.includes(`.${name}.`);
}

function withSetting(config: Config, path: string, value: unknown): Config {
  type Section = Record<string, unknown>;
  const changed = structuredClone(config) as Section;
  const keys = path.split(".");
  // Another kind has other settings, so the whole object is replaced.
  const isKind = keys.at(-1) === "kind";
  const [key] = keys.splice(isKind ? -2 : -1);
  const section = keys.reduce((outer, name) => outer[name] as Section, changed);
  const old = section[key] as number | Section;
  const from = typeof old === "object" ? old.from : old;
  section[key] = !isKind ? value : value === "constant" ? from : { kind: value, from };
  return path === "problem.kind"
    ? { seed: config.seed, problem: changed.problem as Section }
    : changed;
}
