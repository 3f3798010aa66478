// A learning curve on a canvas. Rust draws it with plotters.

import { channels, type Look } from "../draw/look.js";
import type { Paper } from "../draw/sheet.js";
import type { ChartRequest } from "../library/generated.js";
import { changesQ, type Measure, type Style } from "../library/inspector/index.js";
import type { ViewState } from "../view/state.js";
import { words } from "../words.js";
import type { RunData } from "./context.js";

/** The curves that a run has. A log has no returns, and a run that only explores has no Q. */
export function chartsOf({ isLogged, inspector }: RunData, state: ViewState): Measure[] {
  if (state.chart) return [state.chart];
  const error = state.normalised && inspector.hasNorm ? "normalisedError" : "bellmanError";
  const learns = inspector.totals.some(({ activity }) => changesQ(activity));
  const ofQ: Measure[] = learns ? [error, "modelSize"] : [];
  return isLogged ? ofQ : ["return", ...ofQ];
}

/** A run that counts its episodes is charted by them, unless the reader has said otherwise. */
export const isByEpisode = ({ isOnline, config }: RunData, state: ViewState): boolean =>
  isOnline && (state.byEpisode ?? Boolean(config.method.episodes));

export function chartTitle(measure: Measure): string {
  const { titles, normalised } = words.charts;
  const normalisedError = `${titles.bellmanError} ${normalised}`;
  return { ...titles, normalisedError, trueError: words.truth.overTime }[measure];
}

/** The lock of the scale is in units of Q, so only a chart of Q follows it. */
export const chartRequest = (
  run: RunData,
  state: ViewState,
  measure: Measure,
  look: Look,
): ChartRequest => ({
  measure,
  byEpisode: isByEpisode(run, state),
  spans: (measure === "largestQ" && state.scale) || [],
  style: chartStyle(look),
});

export function drawChart(paper: Paper, run: RunData, state: ViewState, measure: Measure): void {
  // Plotters counts in whole pixels, so it gets the device's.
  paper.ctx.resetTransform();
  run.inspector.charts.draw(paper.ctx.canvas, chartRequest(run, state, measure, paper.look));
}

function chartStyle(look: Look): Style {
  return {
    fontFamily: look.fontFamily,
    fontSize: look.em * look.pixelRatio,
    text: channels(look.muted),
    grid: channels(look.grid),
    greedy: channels(look.value),
    exploring: channels(look.action),
    standard: channels(look.reward),
    ...words.charts.labels,
  };
}
