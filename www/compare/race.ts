// The race: each configuration's learning curve over many seeds, and a table of the final results.

import { html, nothing, svg, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { frame } from "../draw/axes.js";
import { count, figure } from "../draw/format.js";
import { scale, type Xy } from "../draw/shapes.js";
import { study } from "../library/study/studies.js";
import type { CurvePoint, RaceEntry, SeedResult } from "../library/study/types.js";
import { words } from "../words.js";
import { entrantNames, entrantsOf, FIELDS, type Field } from "./every-method.js";
import { titles } from "./names.js";
import { type Comparison, inkOf, LETTERS, unseeded } from "./plan.js";
import { type Easel, path, picture, returnAxis, ruled, write } from "./plot.js";
import { Task } from "./task.js";

type Across = keyof typeof words.compare.axes;

const FORMATS = {
  meanReturn: (value: number) => figure(value),
  successRate: (value: number) => `${count(100 * value)}%`,
  modelSize: count,
  seconds: (value: number) => figure(value, 2),
};

export const RUN_COLUMNS = [
  "seed",
  "meanReturn",
  "successRate",
  "meanSteps",
  "modelSize",
  "seconds",
  "stopped",
] as const;
export const runCells = (run: SeedResult): unknown[] =>
  RUN_COLUMNS.map((key) => (key === "stopped" ? run.stopped?.reason : run[key]));

export class RacePanel {
  readonly task: Task<RaceEntry[]>;

  constructor(comparison: Comparison) {
    const field = () => comparison.view.state.field;
    const configs = (chosen = field()) => (chosen ? entrantsOf(chosen) : comparison.plan.configs);
    this.task = new Task(comparison, {
      name: "race",
      inputs: () => field() ?? comparison.plan.configs.map(unseeded),
      run: (options) => study(configs(), options, true),
    });
  }

  template(easel: Easel): TemplateResult {
    const text = words.compare;
    const { result, comparison } = this.task;
    const { against = "transitions" } = comparison.view.state;
    const choose = (key: string) => comparison.view.change({ against: key as Across });
    const axes = html`<div class="segments" role="group" aria-label=${text.against}>
      ${Object.entries(text.axes).map(([key, name]) => html`<button aria-pressed=${key === against} @click=${() => choose(key)}>${name}</button>`)}
    </div>`;
    const { field = "" } = comparison.view.state;
    const enter = ({ target }: Event) => {
      comparison.view.change({
        field: ((target as HTMLSelectElement).value as Field) || undefined,
      });
      this.task.cancelIfOutdated();
    };
    const option = (name: Field | "") =>
      html`<option value=${name} .selected=${live(name === field)}>${text.fields[name]}</option>`;
    const fields = html`<select aria-label=${text.field} @change=${enter}
      >${["" as const, ...FIELDS].map(option)}</select>`;
    return html`<div class="card study race">
      ${this.task.header({ [text.runs]: runRows, [words.share.curves]: curveRows }, axes, fields)}
      ${
        result
          ? html`<div class="results">
              <div class="plot">${curves(easel, result, against)}<p class="muted">${text.curveNote}</p></div>
              ${table(result)}
            </div>`
          : html`<p class="muted">${text.raceHint}</p>`
      }
    </div>`;
  }
}

const namesOf = (entries: RaceEntry[]) =>
  entrantNames(entries.length) ?? titles(entries.map(({ config }) => config));

function rowsOf(
  entries: RaceEntry[],
  header: readonly string[],
  rows: (entry: RaceEntry) => unknown[][],
): unknown[][] {
  const names = namesOf(entries);
  return [
    ["config", "title", ...header],
    ...entries.flatMap((entry, index) =>
      rows(entry).map((row) => [LETTERS[index], names[index], ...row]),
    ),
  ];
}

const runRows = (entries: RaceEntry[]) =>
  rowsOf(entries, RUN_COLUMNS, ({ runs }) => runs.map(runCells));

function curveRows(entries: RaceEntry[]): unknown[][] {
  const columns = ["step", "transitions", "seconds", "median", "low", "high"] as const;
  return rowsOf(entries, columns, ({ curve }) =>
    curve.map((point) => columns.map((key) => point[key])),
  );
}

function curves(easel: Easel, entries: RaceEntry[], across: Across): TemplateResult {
  const { width, look } = easel;
  const { em } = look;
  const keys = namesOf(entries).map((name, index) => `${LETTERS[index]}: ${name}`);
  const keyWidth = 0.68 * em * Math.max(...keys.map(({ length }) => length));
  const columns = Math.max(1, Math.floor(width / keyWidth));
  const keyAt = (index: number): Xy => [
    (index % columns) * keyWidth,
    (0.7 + 1.4 * Math.floor(index / columns)) * em,
  ];
  const top = keyAt(entries.length - 1)[1] + 1.7 * em;
  const area = { left: 4.7 * em, right: width - 1.6 * em, top, bottom: top + 16 * em };
  const height = area.bottom + 3.2 * em;
  const points = entries.flatMap(({ curve }) => curve);
  // Runs of very different lengths need a logarithmic axis, which starts at the shortest's first reading.
  const ends = entries.map(({ curve }) => curve[curve.length - 1][across]);
  const [shortest, longest] = [Math.min(...ends), Math.max(...ends) || 1];
  const isLogarithm = shortest > 0 && longest > 20 * shortest;
  const least = isLogarithm ? Math.floor(Math.log10(shortest / 20)) : 0;
  const place = (value: number) => (isLogarithm ? Math.max(least, Math.log10(value)) : value);
  const axis = {
    name: words.compare.axisNames[across],
    min: least,
    max: place(longest),
    isLogarithm,
  };
  const x = (value: number) => scale(axis, area.left, area.right)(place(value));
  const returns = returnAxis(points.flatMap(({ low, high }) => [low, high]));
  const y = scale(returns, area.bottom, area.top);
  const along = (curve: CurvePoint[], key: keyof CurvePoint) =>
    curve.map((point): Xy => [x(point[across]), y(point[key])]);
  const lines = entries.map(({ curve }) => along(curve, "median"));
  const badges = sideBySide(
    lines.map((line) => line[line.length - 1]),
    1.3 * em,
  );

  const band = ({ curve }: RaceEntry, index: number) =>
    svg`<polygon points=${[...along(curve, "low"), ...along(curve, "high").reverse()].join(" ")} fill=${inkOf(look, index)} opacity="0.18" />`;
  const label = (at: Xy, index: number) => [
    svg`<circle cx=${at[0]} cy=${at[1]} r=${0.62 * em} fill=${inkOf(look, index)} />`,
    write(LETTERS[index], at, look.card, "middle", 600),
    write(keys[index], keyAt(index), inkOf(look, index), "start", 600),
  ];
  return picture(
    easel,
    height,
    words.compare.race,
    ruled(look, frame({ ...easel, height }, area, axis, returns, true)),
    entries.map(band),
    lines.map((line, index) => path(line, inkOf(look, index), 0.17 * em)),
    badges.map(label),
  );
}

/** Curves often end at one place, so a badge that would cover another moves to its left. */
function sideBySide(ends: Xy[], room: number): Xy[] {
  const placed: Xy[] = [];
  for (let [x, y] of ends) {
    while (placed.some((other) => Math.hypot(other[0] - x, other[1] - y) < room)) x -= room / 4;
    placed.push([x, y]);
  }
  return placed;
}

function table(entries: RaceEntry[]): TemplateResult {
  const text = words.compare;
  const hasGoal = entries.some(({ summary }) => summary.successRate.high > 0);
  const keys = (Object.keys(FORMATS) as (keyof typeof FORMATS)[]).filter(
    (key) => hasGoal || key !== "successRate",
  );
  const row = ({ summary }: RaceEntry, index: number) => html`<tr>
    <th><b class="letter ${LETTERS[index]}">${LETTERS[index]}</b></th>
    ${keys.map((key) => html`<td><b>${FORMATS[key](summary[key].median)}</b><br /><span class="muted">${text.interval(FORMATS[key](summary[key].low), FORMATS[key](summary[key].high))}</span></td>`)}
  </tr>`;
  const mishaps = ({ runs }: RaceEntry, index: number) => {
    const stops = runs.flatMap(({ stopped }) => stopped ?? []);
    return stops.length > 0
      ? html`<p class="penalty">${text.stopped(LETTERS[index], stops.length, stops[0].message)}</p>`
      : nothing;
  };
  return html`<div class="standings">
    <div class="scroller" tabindex="0"><table><tr><td></td>${keys.map((key) => html`<th>${text.columns[key]}</th>`)}</tr>${entries.map(row)}</table></div>
    <p class="muted">${text.tableNote(entries[0].runs.length)}</p>
    ${entries.map(mishaps)}
  </div>`;
}
