// The 3-D view: the box with its labelled edges, around the mesh.

import { type Area, type Axis, COLOUR_BAR_ROOM, ticksOf } from "../../draw/axes.js";
import { figure } from "../../draw/format.js";
import { fade } from "../../draw/look.js";
import { label, line, mix, polygon, scale, type Xy } from "../../draw/shapes.js";
import type { Paper } from "../../draw/sheet.js";
import { type Camera, project } from "./camera.js";
import { type Field, SIDE } from "./field.js";
import { type MeshPicture, sharedMesh } from "./mesh.js";
import type { ColouredAxis, Projection } from "./projection.js";

type Corner = (across: number, up: number, height: number) => Xy;
type Textures = Pick<MeshPicture, "heat" | "overlay" | "overlayStamp">;

export function reliefArea({ width, height, look: { em } }: Paper): Area {
  const margin = width > 30 * em ? 3.4 : 2.6;
  return {
    left: margin * em,
    top: 0.2 * em,
    right: width - (COLOUR_BAR_ROOM + margin - 2) * em,
    bottom: height - 1.3 * em,
  };
}

export function drawRelief(
  paper: Paper,
  camera: Camera,
  axes: ColouredAxis[],
  field: Field,
  textures: Textures,
): Projection {
  const { ctx, width, height, look } = paper;
  const rows = camera.rows(reliefArea(paper));
  const at: Corner = (across, up, level) => project(rows, across, up, level);
  // Of each axis's two ends, the one that is farther from the viewer.
  const far = [rows[2][0], rows[2][1]].map((depth) => Number(depth > 0));
  drawWalls(paper, at, far, { name: "", ...field.range });

  const level = scale(field.range, 0, 1);
  const heights = field.values.map(level);
  const mesh = sharedMesh()?.draw({
    ...textures,
    heights,
    rows,
    width,
    height,
    pixelRatio: look.pixelRatio,
  });
  if (mesh) ctx.drawImage(mesh, 0, 0, width, height);

  const centre = at(0.5, 0.5, 0);
  labelEdge(paper, axes[0], at(0, 1 - far[1], 0), at(1, 1 - far[1], 0), centre);
  labelEdge(paper, axes[1], at(1 - far[0], 0, 0), at(1 - far[0], 1, 0), centre);
  return {
    toCanvas: ([across, up]) => at(across, up, field.heightAt(across, up)),
    fromCanvas: (point) => pick(point, rows, heights),
  };
}

function drawWalls({ ctx, look }: Paper, at: Corner, [farX, farY]: number[], values: Axis): void {
  const floor = [at(0, 0, 0), at(1, 0, 0), at(1, 1, 0), at(0, 1, 0)];
  polygon(ctx, floor, fade(look.grid, 0.6));
  line(ctx, [...floor, floor[0]], look.line, 1);
  const wall: Xy[] = [
    [1 - farX, farY],
    [farX, farY],
    [farX, 1 - farY],
  ];
  for (const [x, y] of wall) line(ctx, [at(x, y, 0), at(x, y, 1)], look.line, 1);
  for (const level of ticksOf(values, 4, 1).map(scale(values, 0, 1))) {
    line(
      ctx,
      wall.map(([x, y]) => at(x, y, level)),
      look.line,
      1,
    );
  }
}

function labelEdge(paper: Paper, axis: ColouredAxis, from: Xy, to: Xy, centre: Xy): void {
  const { em, muted, card } = paper.look;
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const side = Math.sign(-dy * (from[0] - centre[0]) + dx * (from[1] - centre[1]));
  const [outX, outY] = [-dy * side, dx * side];
  const beside = (share: number, ems: number): Xy => [
    mix(from[0], to[0], share) + outX * ems * em,
    mix(from[1], to[1], share) + outY * ems * em,
  ];
  // Text is wider than it is tall, so labels beside a steep edge need more room.
  const gap = 0.85 + 1.1 * Math.abs(outX);
  const share = scale(axis, 0, 1);
  for (const tick of ticksOf(axis, length, 5 * em)) {
    line(paper.ctx, [beside(share(tick), 0), beside(share(tick), 0.3)], muted, 1);
    // The two labelled edges meet in a corner, where their last labels would collide.
    const isAtCorner = (dy > 0 ? 1 - share(tick) : share(tick)) * length < 0.8 * em;
    if (!isAtCorner) label(paper, figure(tick), beside(share(tick), gap), { halo: card });
  }
  label(paper, axis.name, beside(0.5, 2 * gap + 0.1), {
    colour: axis.colour,
    bold: true,
    angle: Math.atan(dy / dx),
    halo: card,
  });
}

/** The grid point that is drawn under the pointer. Of several, the one in front. */
function pick([x, y]: Xy, rows: number[][], heights: Float32Array): Xy | undefined {
  const reach = (1.5 * Math.hypot(rows[0][0], rows[0][1])) / SIDE;
  let [best, bestScore]: [Xy | undefined, number] = [undefined, Infinity];
  for (const [index, height] of heights.entries()) {
    const [across, up] = [(index % SIDE) / (SIDE - 1), Math.floor(index / SIDE) / (SIDE - 1)];
    const [px, py] = project(rows, across, up, height);
    const distance = Math.hypot(px - x, py - y) / reach;
    const score = distance + 6 * (rows[2][0] * across + rows[2][1] * up + rows[2][2] * height);
    if (distance < 2 && score < bestScore) [best, bestScore] = [[across, up], score];
  }
  return best;
}
