// The layout follows the element's own width, and all lengths follow the font size.

import { css } from "lit";

const frame = css`
  :host {
    all: initial;
    display: block;
    container-type: inline-size;
    width: 100%;
  }
  :host([hidden]) { display: none; }
  * { box-sizing: border-box; }
  p, h2, h3 { margin: 0; font-size: inherit; }
  b, h2, h3, summary { font-weight: 600; }
  .root {
    display: flex;
    flex-direction: column;
    gap: 0.65em;
    padding: 0.8em;
    border-radius: 0.9em;
    background: var(--_page);
    color: var(--_text);
    direction: ltr;
    font: clamp(14px, 1cqw, 36px) / 1.35 system-ui, "Segoe UI", Inter, Roboto, "Helvetica Neue", Arial, sans-serif;
    font-variant-numeric: tabular-nums;
  }
  .muted, .waiting { color: var(--_muted); }
  .state { color: var(--_state); }
  .action { color: var(--_action); }
  .reward { color: var(--_reward); }
  .penalty { color: var(--_penalty); }
  .value { color: var(--_value); }
  .alert {
    padding: 0.5em 0.8em;
    border: 1px solid var(--_penalty);
    border-radius: 0.5em;
    background: var(--_card);
    color: var(--_penalty);
    overflow-wrap: anywhere;
  }
`;

const controls = css`
  button, select, input[type="text"] {
    min-height: 2em;
    padding: 0 0.7em;
    border: 1px solid var(--_line);
    border-radius: 0.5em;
    background: var(--_card);
    color: inherit;
    font: inherit;
    white-space: nowrap;
  }
  select { padding: 0 0.3em; max-width: 100%; }
  button, select, summary, input[type="range"] { cursor: pointer; }
  button:hover:enabled { border-color: var(--_muted); }
  button:disabled { opacity: 0.45; cursor: default; }
  :focus-visible { outline: 2px solid var(--_state); outline-offset: 1px; }
  input { accent-color: var(--_solid); font: inherit; }
  input[type="range"] { height: 1.75em; min-width: 0; margin: 0; }
  input[type="checkbox"] { width: 1em; height: 1em; margin: 0; }

  .segments { display: flex; padding: 0.15em; border-radius: 0.6em; background: var(--_grid); }
  .segments > * { flex: auto; min-height: 1.75em; border-color: transparent; background: none; color: var(--_muted); }
  .segments > [aria-pressed="true"], .segments > .chosen {
    background: var(--_card);
    color: var(--_text);
    font-weight: 600;
    box-shadow: 0 1px 2px #0003;
  }

  .toolbar { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5em 1.2em; }
  .toolbar button, .toolbar select { min-height: 2.4em; }
  .picker { display: flex; flex-wrap: wrap; gap: 0.5em; max-width: 100%; margin-right: auto; }
  .picker .segments { min-width: 0; }
  .toolbar .segments > * { min-height: 2.1em; }
  .more { width: 5em; min-width: 0; text-overflow: ellipsis; }
  .more.chosen { width: 15em; }
  option, optgroup { background: var(--_card); color: var(--_text); }
  .picker button { padding: 0 1em; }
  .buttons { display: flex; gap: 0.4em; }
  .transport { display: flex; align-items: center; justify-content: center; gap: 0.35em; }
  .transport svg { flex: none; width: 1.2em; fill: currentColor; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
  .primary { width: 6.2em; border-color: var(--_text); background: var(--_text); color: var(--_card); font-weight: 600; }
  .speed { display: flex; flex: 0 1 16em; align-items: center; gap: 0.5em; color: var(--_muted); }
  .speed input { flex: 1; }

  .narration { display: flex; flex-wrap: wrap; align-items: center; gap: 0.3em 1.5em; }
  .sentence { display: flex; flex: 100 1 30em; align-items: center; gap: 0.8em; min-height: 2em; font-size: 1.08em; }
  .sentence.solved p { color: var(--_reward); font-weight: 600; }
  .sentence.failed p { color: var(--_penalty); font-weight: 600; }
  .phases { display: flex; flex: 1 1 26em; gap: 0.7em; color: var(--_muted); white-space: nowrap; }
  .phases label { display: grid; flex: 1; gap: 0.2em; }
  .phases label:first-child { flex: 2; }
  progress { appearance: none; width: 100%; height: 0.35em; overflow: hidden; border: 0; border-radius: 1em; background: var(--_line); }
  progress::-webkit-progress-bar { background: none; }
  progress::-webkit-progress-value { background: var(--_solid); }
  progress::-moz-progress-bar { background: var(--_solid); }
`;

const panels = css`
  .row { display: flex; flex-wrap: wrap; gap: 0.65em; }
  .card { min-width: 0; border: 1px solid var(--_line); border-radius: 0.7em; background: var(--_card); }
  section { display: flex; flex-direction: column; min-width: 0; }
  header, footer { display: flex; flex-wrap: wrap; align-items: center; gap: 0.1em 0.8em; padding: 0.3em 0.8em; min-height: 2.65em; }
  header > .end { margin-left: auto; }
  header button { min-height: 1.75em; }
  footer label, .key { display: inline-flex; align-items: center; gap: 0.35em; white-space: nowrap; }
  .picture { position: relative; flex: 1; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; }

  .main > * { flex: 1 1 26em; }
  .main .picture { min-height: 23.5em; }
  .world header { flex-wrap: nowrap; }
  .world header .muted { flex: 1; line-height: 1.1; }
  .surface canvas { cursor: crosshair; touch-action: pan-y; }
  .surface canvas.turns { cursor: grab; }
  .axes select { min-height: 1.75em; }
  .held { flex: 1 1 13em; }
  .held input { flex: 1; width: 4em; }
  .held output { width: 2.9em; text-align: right; }
  .keys { display: flex; flex-wrap: wrap; gap: 0 0.9em; margin-left: auto; color: var(--_muted); }

  .charts { display: flex; flex: 5 1 42em; flex-wrap: wrap; padding-bottom: 0.3em; }
  .charts section { flex: 1 1 11em; }
  .charts section:first-child { flex: 1.5 1 17em; }
  .charts header { gap: 0 0.6em; align-content: center; }
  .charts .picture { min-height: 9.5em; margin: 0 0.6em 0 0.3em; }
  .slice { flex: 2 1 24em; }
  .slice .body { display: flex; flex: 1; }
  .slice .picture { min-height: 10em; margin-left: 0.4em; }
  .slice header { flex-wrap: nowrap; }
  .slice header .muted { flex: 1; line-height: 1.1; }

  .swatch { display: inline-block; width: 1em; height: 0.18em; border-radius: 1em; background: var(--_value); }
  .swatch.dots { width: 0.4em; height: 0.4em; background: var(--_action); }
  .swatch.ridge { background: var(--_action); }
  .swatch.hatched {
    height: 1em;
    border-radius: 0.15em;
    background: repeating-linear-gradient(135deg, var(--_muted) 0 1px, var(--_grid) 1px 4px);
  }

  .settings summary { padding: 0.6em 0.8em; }
  .settings summary .muted { margin-left: 0.6em; font-weight: 400; }
  .settings h3 { padding: 0.6em 0.8em 0; border-top: 1px solid var(--_line); }
  .fields { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(21em, 100%), 1fr)); gap: 0.9em 2em; padding: 0.7em 0.8em 1em; }
  .field { display: grid; grid-template-columns: 1fr 9.5em; gap: 0.2em 0.6em; align-items: center; align-content: start; }
  .field p { grid-column: 1 / -1; }
  .field input, .field select { width: 100%; border-color: var(--_muted); }
  .field [aria-invalid="true"] { border-color: var(--_penalty); }

  @container (width < 640px) {
    .root { padding: 0.5em; }
    .picker, .buttons, .speed { flex: 1 1 100%; }
    .buttons > *, .picker > * { flex: auto; }
    .picker button { padding: 0 0.5em; }
    .more.chosen { width: 7em; }
    .sentence { min-height: 4.1em; }
    .main .picture { min-height: 19em; }
    .phases span { white-space: normal; }
    .phases:has(label + label) b { display: block; }
  }
`;

const insides = css`
  .insides > * { flex: 1 1 26em; min-height: 21.5em; }
  .figures .picture { min-height: 15em; }
  .content { display: flex; flex: 1; flex-direction: column; gap: 0.5em; padding: 0 0.8em 0.7em; }
  .scroller { overflow-x: auto; }
  table { width: 100%; border-collapse: collapse; white-space: nowrap; }
  th, td { padding: 0.1em 0.5em; text-align: right; }
  th { font-weight: 400; }
  tr:first-child th { border-bottom: 1px solid var(--_line); font-weight: 600; }
  tr.lit { background: var(--_page); box-shadow: inset 0.2em 0 var(--_state); }
  .aside { display: flex; align-items: center; gap: 0.8em; margin-top: auto; }
  .condition { display: inline-block; margin-right: 0.6em; }

  .tree { display: grid; flex: 1; }
  .branch { --_ink: var(--_line); position: relative; display: flex; flex: 1; align-items: center; }
  .branch.reached { --_ink: var(--_text); }
  .children { display: flex; flex-direction: column; align-self: stretch; }
  .children > .branch { padding: 0.08em 0 0.08em 0.7em; }
  .children > .branch::before { content: ""; position: absolute; left: 0; width: 0.7em; height: 50%; border: solid var(--_ink); border-width: 0 0 0 1.5px; }
  .children > :first-child::before { top: 50%; border-top-width: 1.5px; }
  .children > :last-child::before { top: 0; border-bottom-width: 1.5px; }
  .node { padding: 0.05em 0.35em; border: 1.5px solid var(--_ink); border-radius: 0.4em; max-width: 9.5em; line-height: 1.15; }
  .node span { white-space: nowrap; }
  .reached > .node { background: var(--_page); }

  .levels { display: grid; flex: 1; grid-template-columns: auto 1fr; gap: 0.2em 0.6em; }
  .levels > span { align-self: center; }
  .level { display: flex; gap: 1px; min-width: 0; min-height: 1.6em; }
  .level i { align-self: center; padding: 0 0.15em; color: var(--_muted); font-style: normal; }
  .share { display: grid; flex: 1; place-content: center; width: 0; overflow: hidden; border-radius: 0.2em; background: color-mix(in srgb, var(--_penalty) var(--_share), var(--_grid)); }
  .share.full { background: var(--_penalty); color: var(--_card); }
`;

export const styles = [frame, controls, panels, insides];
