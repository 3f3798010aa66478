// Small verbs for charts in SVG. Colours are written out, so a chart can be saved as it stands.

import { nice } from "d3-array";
import { html, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import { type Area, ticksOf } from "../draw/axes.js";
import { compact, figure } from "../draw/format.js";
import type { Look } from "../draw/look.js";
import { type Scale, scale, type Xy } from "../draw/shapes.js";
import { words } from "../words.js";

export interface Easel {
  width: number;
  look: Look;
}

export function picture(
  { width, look }: Easel,
  height: number,
  title: string,
  ...parts: unknown[]
): TemplateResult {
  return html`<svg role="group" aria-label=${title} width=${width} height=${height} viewBox="0 0 ${width} ${height}" font-family=${look.fontFamily} font-size=${look.em}>
    <rect width=${width} height=${height} fill=${look.card} />${parts}
  </svg>`;
}

export function write(
  text: string,
  [x, y]: Xy,
  ink: string,
  anchor = "middle",
  weight = 400,
  turn = 0,
): SVGTemplateResult {
  return svg`<text transform="translate(${x} ${y}) rotate(${turn})" dy="0.35em" fill=${ink} text-anchor=${anchor} font-weight=${weight}>${text}</text>`;
}

export function path(points: Xy[], ink: string, width: number): SVGTemplateResult {
  return svg`<polyline points=${points.join(" ")} fill="none" stroke=${ink} stroke-width=${width} stroke-linejoin="round" stroke-linecap="round" />`;
}

export const tickText = (tick: number): string =>
  Math.abs(tick) >= 1e4 ? compact(tick) : figure(tick, 5);

/** The vertical axis, for returns, with its grid lines. */
export function returnAxis(
  { look }: Easel,
  { left, right, top, bottom }: Area,
  values: number[],
): [Scale, unknown] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = high - low > 1e-9 * Math.abs(high) ? 0 : 1;
  const [min, max] = nice(low - margin, high + margin, 8);
  const y = scale({ min, max }, bottom, top);
  const row = (tick: number) => [
    path(
      [
        [left, y(tick)],
        [right, y(tick)],
      ],
      look.grid,
      1,
    ),
    write(tickText(tick), [left - 0.5 * look.em, y(tick)], look.muted, "end"),
  ];
  const name = words.compare.columns.meanReturn;
  return [
    y,
    [
      ticksOf({ name, min, max }, bottom - top, 3 * look.em).map(row),
      write(name, [0.6 * look.em, (top + bottom) / 2], look.text, "middle", 600, -90),
    ],
  ];
}
