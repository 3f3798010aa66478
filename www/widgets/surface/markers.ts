// What stands on the surface: the model's parts, landmarks, the agent, and the chosen state.

import type { Axis } from "../../draw/axes.js";
import { fade, type Look } from "../../draw/look.js";
import { disc, label, line, polygon, scale, stroke, type Xy } from "../../draw/shapes.js";
import type { Context, Paper } from "../../draw/sheet.js";
import type { Surface } from "../../library/inspector/index.js";
import type { Landmark } from "../../scenes/index.js";
import type { Projection } from "./projection.js";

/** Every mark is white with a dark rim, which shows on any colour of the scale. */
const [WHITE, RIM] = ["#ffffff", "#101828"];

/** The model's own parts: the borders of tree cells, and dictionary points. */
export function* drawParts(
  { ctx, look }: Paper,
  projection: Projection,
  axes: Axis[],
  { lines, points }: Surface,
): Generator<void> {
  const [across, up] = axes.map((axis) => scale(axis, 0, 1));
  const place = (numbers: Float64Array, first: number): Xy => [
    across(numbers[first]),
    up(numbers[first + 1]),
  ];
  ctx.beginPath();
  for (let first = 0; first < lines.length; first += 4) {
    projection.traceVisible(ctx, place(lines, first), place(lines, first + 2));
    yield;
  }
  stroke(ctx, fade(RIM, 0.35), 1 / look.pixelRatio);

  // Browsers draw many small paths much faster than one that has them all.
  const radius = look.em * (points.length / 2 > 200 ? 0.1 : 0.2);
  for (let first = 0; first < points.length; first += 2) {
    if (projection.isHidden(place(points, first))) continue;
    const centre = projection.toCanvas(place(points, first));
    disc(ctx, centre, 1.35 * radius, `${RIM}b0`);
    disc(ctx, centre, radius, WHITE);
    yield;
  }
}

/** The best action at each state. */
export function drawRidge(
  { ctx, look }: Paper,
  projection: Projection,
  axes: Axis[],
  { ridge }: Surface,
): void {
  const [across, up] = axes.map((axis) => scale(axis, 0, 1));
  const points = Array.from({ length: ridge.length / 2 }, (_, point) =>
    projection.toCanvas([across(ridge[2 * point]), up(ridge[2 * point + 1])]),
  );
  line(ctx, points, WHITE, 0.34 * look.em);
  stroke(ctx, look.action, 0.2 * look.em);
}

export function drawLandmarks(
  paper: Paper,
  projection: Projection,
  axes: Axis[],
  landmarks: Landmark[],
): void {
  const { ctx, look } = paper;
  const paints = { wall: look.solid, goal: look.reward, hazard: look.penalty };
  const [across, up] = axes.map((axis) => scale(axis, 0, 1));
  for (const { edges, kind, name } of landmarks) {
    const [left, right, bottom, top] = edges.map((edge, index) => (index < 2 ? across : up)(edge));
    polygon(ctx, projection.outline([left, bottom], [right, top]), paints[kind]);
    stroke(ctx, WHITE, 0.1 * look.em);
    const middle = projection.toCanvas([(left + right) / 2, (bottom + top) / 2]);
    if (name) label(paper, name, middle, { colour: look.card, bold: true });
  }
}

/** Small dots, such as the places of crashes. */
export function drawDots(
  { ctx, look, height }: Paper,
  projection: Projection,
  places: Xy[],
  ink: string,
) {
  const size = Math.min(0.24 * look.em, height / 100);
  ctx.fillStyle = ink;
  for (const place of places) {
    const point = projection.toCanvas(place);
    if (!projection.isHidden(place, point))
      ctx.fillRect(point[0] - size / 2, point[1] - size / 2, size, size);
  }
}

const TAIL_PIECES = 6;

/** The agent, with a tail that thins out toward the past. Behind a hill, both are faint. */
export function drawAgent({ ctx, look }: Paper, projection: Projection, path: Xy[]): void {
  const points = path.map((place) => projection.toCanvas(place));
  const isHidden = path.map((place, index) => projection.isHidden(place, points[index]));
  line(ctx, points, fade(WHITE, 0.3), 1);
  for (let piece = 0; piece < TAIL_PIECES; piece++) {
    const [first, last] = [piece, piece + 1].map((end) =>
      Math.round(((points.length - 1) * end) / TAIL_PIECES),
    );
    ctx.beginPath();
    for (let index = first; index <= last; index++)
      ctx[index === first || isHidden[index] ? "moveTo" : "lineTo"](...points[index]);
    const age = (piece + 1) / TAIL_PIECES;
    stroke(ctx, fade(RIM, 0.15 + 0.25 * age), (0.14 + 0.2 * age) * look.em);
    stroke(ctx, fade(WHITE, 0.45 + 0.55 * age), (0.06 + 0.14 * age) * look.em);
  }
  const head = points[points.length - 1];
  ctx.globalAlpha = isHidden[points.length - 1] ? 0.55 : 1;
  disc(ctx, [head[0], head[1] + 0.1 * look.em], 0.66 * look.em, fade(RIM, 0.25));
  disc(ctx, head, 0.46 * look.em, look.state);
  stroke(ctx, WHITE, 0.17 * look.em);
  ctx.globalAlpha = 1;
}

export function drawProbe(ctx: Context, { em }: Look, [x, y]: Xy, isPinned: boolean): void {
  const head: Xy = [x, isPinned ? y - 1.3 * em : y];
  if (isPinned) {
    line(ctx, [[x, y], head], WHITE, 0.26 * em);
    stroke(ctx, RIM, 0.12 * em);
  }
  disc(ctx, head, 0.42 * em, isPinned ? RIM : "#0000");
  if (!isPinned) stroke(ctx, RIM, 0.26 * em);
  stroke(ctx, WHITE, 0.13 * em);
}
