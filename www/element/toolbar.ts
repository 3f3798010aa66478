// The row of controls.

import { html, nothing, svg, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Config } from "../core/types.js";
import { clamp } from "../draw/shapes.js";
import { words } from "../words.js";
import type { Display } from "./options.js";
import type { Speed } from "./pace.js";
import { picker } from "./picker.js";
import type { Run } from "./run.js";

export interface Commands {
  play(): void;
  pause(): void;
  step(): void;
  reset(): void;
  newSeed(): void;
  setSpeed(speed: Speed): void;
  /** Starts a run of another configuration. Throws, and keeps the current run, if it is refused. */
  choose(config: Config): void;
  /** The same, but a refusal is shown instead of thrown. */
  attempt(config: Config): void;
}

/** The slider counts doublings of the default pace. One past the fastest is `max`. */
const NOTCHES = { slowest: -6, max: 4 };

const icons = {
  play: svg`<path d="M7 4.5v15l13-7.5z" />`,
  pause: svg`<path d="M6.5 5h3.5v14H6.5zM14 5h3.5v14H14z" />`,
  step: svg`<path d="M5.5 5.5v13l10-6.5zM18.5 5.5v13" />`,
  reset: svg`<path fill="none" d="M5 12.5a7.2 7.2 0 1 0 2.2-5.5L4.5 9.5m0-5v5h5" />`,
};

function button(name: keyof typeof icons, press: () => void, isDisabled = false): TemplateResult {
  const kind = name === "play" || name === "pause" ? "primary" : "";
  return html`<button class="transport ${kind}" title=${words[name]} ?disabled=${isDisabled} @click=${press}>
    <svg viewBox="0 0 24 24" aria-hidden="true">${icons[name]}</svg><span>${words[name]}</span>
  </button>`;
}

export function toolbar(
  run: Run,
  { controls }: Display,
  speed: Speed,
  commands: Commands,
): TemplateResult | typeof nothing {
  if (controls.length === 0) return nothing;
  const shows = (control: Display["controls"][number], template: () => TemplateResult) =>
    controls.includes(control) ? template() : nothing;
  return html`<div class="toolbar">
    ${shows("picker", () => picker(run, commands))}
    <div class="buttons">
      ${shows("play", () => (run.isPlaying ? button("pause", commands.pause) : button("play", commands.play)))}
      ${shows("step", () => button("step", commands.step, run.isOver))}
      ${shows("reset", () => button("reset", commands.reset))}
      ${shows("picker", () => html`<button title="Seed ${run.view.config.seed}" @click=${commands.newSeed}>${words.newSeed}</button>`)}
    </div>
    ${shows("speed", () => speedSlider(run, speed, commands))}
  </div>`;
}

function speedSlider(run: Run, speed: Speed, commands: Commands): TemplateResult {
  const rate = run.rateAt(speed);
  const doublings = Math.log2(rate / run.rateAt({ times: 1 }));
  const notch =
    rate === Infinity
      ? NOTCHES.max
      : clamp(Math.round(doublings), NOTCHES.slowest, NOTCHES.max - 1);
  const slide = ({ target }: Event) => {
    const chosen = (target as HTMLInputElement).valueAsNumber;
    commands.setSpeed({ times: chosen === NOTCHES.max ? Infinity : 2 ** chosen });
  };
  const text = rate === Infinity ? words.max : words.stepsPerSecond(rate);
  return html`<div class="speed" title=${text}>
    <span>${words.slow}</span>
    <input type="range" min=${NOTCHES.slowest} max=${NOTCHES.max} aria-label=${words.speed} aria-valuetext=${text} .value=${live(String(notch))} @input=${slide} />
    <span>${words.max}</span>
  </div>`;
}
