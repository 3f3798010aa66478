// The frame of a flat plot: its ticks, the names of its axes, and a colour bar.

import { ticks } from "d3-array";
import { translate } from "../words.js";
import { colourOf, type Ramp, type Range } from "./colours.js";
import { compact, figure } from "./format.js";
import { box, gradient, label, line, type Scale, scale } from "./shapes.js";
import type { Paper } from "./sheet.js";

export interface Axis extends Range {
  name: string;
  colour?: string;
  discrete?: boolean;
  /** What its whole numbers are called. */
  names?: string[];
  /** Its numbers are powers of ten. */
  isLogarithm?: boolean;
}

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Round values along an axis, about one for each `room` pixels of its length. */
export function ticksOf(axis: Axis, length: number, room: number): number[] {
  if (axis.discrete && Math.abs(axis.max - axis.min) <= 6)
    return ticks(axis.min, axis.max, 8).filter(Number.isInteger);
  const wanted = Math.max(2, Math.min(6, length / room));
  const few = ticks(axis.min, axis.max, wanted);
  const values = few.length >= 2 ? few : ticks(axis.min, axis.max, 2 * wanted);
  return axis.discrete || axis.isLogarithm ? values.filter(Number.isInteger) : values;
}

/** The room that `drawAxes` needs on the left and below, in ems. */
export const AXIS_ROOM = { left: 4.7, bottom: 2.9 };

export function plotArea({ width, height, look: { em } }: Paper): Area {
  return {
    left: (AXIS_ROOM.left + 0.3) * em,
    top: 0.6 * em,
    right: width - 1.5 * em,
    bottom: height - AXIS_ROOM.bottom * em,
  };
}

export function drawTicksBelow(paper: Paper, { left, right, bottom }: Area, across: Axis): void {
  const { ctx, look } = paper;
  const { em } = look;
  const x = scale(across, left, right);
  for (const tick of ticksOf(across, right - left, 5 * em)) {
    line(
      ctx,
      [
        [x(tick), bottom],
        [x(tick), bottom + 0.25 * em],
      ],
      look.muted,
      1,
    );
    label(paper, across.names?.[tick] ?? figure(tick), [x(tick), bottom + em]);
  }
}

export function drawAxes(paper: Paper, area: Area, across: Axis, up: Axis): [Scale, Scale] {
  const { ctx, look } = paper;
  const { em } = look;
  const { left, top, right, bottom } = area;
  const [x, y] = [scale(across, left, right), scale(up, bottom, top)];
  drawTicksBelow(paper, area, across);
  const marks = ticksOf(up, bottom - top, 3 * em);
  for (const tick of marks) {
    line(
      ctx,
      [
        [left - 0.25 * em, y(tick)],
        [left, y(tick)],
      ],
      look.muted,
      1,
    );
    label(paper, up.names?.[tick] ?? figure(tick, 5), [left - 0.45 * em, y(tick)], {
      align: "right",
    });
  }
  const tickWidth = 0.56 * Math.max(1, ...marks.map((tick) => figure(tick, 5).length));
  const nameX = Math.max(0.6 * em, left - (tickWidth + 1.6) * em);
  label(paper, translate(across.name), [(left + right) / 2, bottom + 2.15 * em], {
    colour: across.colour,
    bold: true,
  });
  label(paper, translate(up.name), [nameX, (top + bottom) / 2], {
    colour: up.colour,
    bold: true,
    angle: up.name.length > 2 ? -Math.PI / 2 : 0,
  });
  return [x, y];
}

/** The room that `drawColourBar` needs, in ems. */
export const COLOUR_BAR_ROOM = 5;

export function drawColourBar(
  paper: Paper,
  left: number,
  top: number,
  bottom: number,
  axis: Axis,
  colours: Ramp,
): void {
  const { ctx, look } = paper;
  const { em } = look;
  const stops = Array.from({ length: 18 }, (_, stop) => colourOf(colours, stop / 17));
  const [x, barTop] = [left + 0.7 * em, top + 1.9 * em];
  box(
    ctx,
    [x, barTop],
    [x + 0.75 * em, bottom],
    0.2 * em,
    gradient(ctx, [0, bottom], [0, barTop], ...stops),
  );
  label(paper, axis.name, [x, top + 0.6 * em], { align: "left", bold: true, colour: axis.colour });
  const y = scale(axis, bottom, barTop);
  for (const tick of ticksOf(axis, bottom - barTop, 3 * em)) {
    label(
      paper,
      axis.isLogarithm ? compact(10 ** tick) : figure(tick, 4),
      [x + 1.1 * em, y(tick)],
      { align: "left" },
    );
  }
}
