// A car on a hill, for any shape of hill.

import { ticksOf } from "../draw/axes.js";
import { figure } from "../draw/format.js";
import { fade } from "../draw/look.js";
import {
  arrow,
  box,
  disc,
  fill,
  gradient,
  label,
  line,
  placed,
  polygon,
  scale,
  type Xy,
} from "../draw/shapes.js";
import type { Paper } from "../draw/sheet.js";
import type { Shape } from "../library/inspector/index.js";
import { words } from "../words.js";
import { drawGhosts, nameGhosts } from "./ghosts.js";
import { drawBurst, drawPayout, drawSky, drawWheel } from "./props.js";
import type { Picture } from "./scene.js";

export interface Hill {
  /** From 0 at the lowest point to 1 at the highest. */
  height(position: number): number;
  goal: number;
  hasWall: boolean;
}

export function drawHill(paper: Paper, picture: Picture, shape: Shape, hill: Hill): void {
  const { ctx, width, height, look } = paper;
  const track = shape.state[0];
  const size = Math.min(width / 18, height / 9);
  const x = scale(track, 1.6 * size, width - 1.3 * size);
  const positionAt = scale({ min: x(0), max: x(1) }, 0, 1);
  const y = scale(
    { min: 0, max: 1 },
    height - 2.9 * look.em,
    Math.max(2.9 * size, height - 0.62 * width),
  );
  const road = (position: number): Xy => [x(position), y(hill.height(position))];

  drawSky(paper);
  drawGround(paper, (pixel) => road(positionAt(pixel))[1]);
  for (const tick of ticksOf(track, width, 5 * look.em)) {
    line(
      ctx,
      [
        [x(tick), height - 0.3 * look.em],
        [x(tick), height],
      ],
      look.muted,
      1,
    );
    label(paper, figure(tick), [x(tick), height - look.em]);
  }
  drawFlag(paper, road(hill.goal), size);

  const onRoad = (position: number, draw: () => void) => {
    const [[x0, y0], [x1, y1]] = [road(position - 0.01), road(position + 0.01)];
    placed(ctx, road(position), Math.atan2(y1 - y0, x1 - x0), size, draw);
  };
  if (hill.hasWall)
    onRoad(track.min, () => box(ctx, [-1.3, 0.15], [-1.05, -0.9], 0.08, look.solid));
  const recent = picture.crowd.length > 0 ? picture.crowd.slice(-150) : picture.trail.slice(-45);
  for (const [index, { state }] of recent.entries()) {
    onRoad(state[0], () =>
      disc(ctx, [0, -0.5], 0.1, fade(look.state, (0.55 * index) / recent.length)),
    );
  }
  if (!picture.hasAgent) return;

  drawGhosts(paper, picture, (faint, { state: [at] }) =>
    onRoad(at, () => drawCar(faint, distanceAlong(road, track.min, at) / size)),
  );
  const [position] = picture.state;
  const { min, max } = shape.action[0];
  const push = picture.hasAction ? scale({ min, max }, -1, 1)(picture.action[0]) : 0;
  onRoad(position, () => {
    drawCar(paper, distanceAlong(road, track.min, position) / size);
    arrow(ctx, [0, -1.6], [1.7 * push, -1.6], look.action, 0.17);
  });
  nameGhosts(paper, picture, ([at]) => [x(at), road(at)[1] - 2.3 * size - 0.3 * look.em]);
  if (picture.ending?.terminal) {
    if (!picture.ending.isGoal) drawBurst(paper, road(position), size);
    if (!picture.ending.isGoal || picture.ending.reward > 0)
      drawPayout(paper, picture.ending.reward, [0.2 * width, 0.2 * height]);
  }
}

function distanceAlong(road: (position: number) => Xy, from: number, to: number): number {
  const points = Array.from({ length: 33 }, (_, i) => road(from + ((to - from) * i) / 32));
  return points
    .slice(1)
    .reduce((sum, [x, y], i) => sum + Math.hypot(x - points[i][0], y - points[i][1]), 0);
}

function drawGround({ ctx, width, height, look }: Paper, roadY: (x: number) => number): void {
  const outline = (yAt: (x: number) => number) =>
    Array.from({ length: 97 }, (_, i): Xy => [(width * i) / 96, yAt((width * i) / 96)]);
  const base: Xy[] = [
    [width, height],
    [0, height],
  ];
  const range = (x: number) =>
    height * (0.56 + 0.07 * Math.sin((11 * x) / width + 1) + 0.035 * Math.sin((23 * x) / width));
  polygon(ctx, [...outline(range), ...base], fade(look.distance, 0.6));
  const road = outline(roadY);
  polygon(
    ctx,
    [...road, ...base],
    gradient(ctx, [0, 0.2 * height], [0, height], look.ground, look.groundDeep),
  );
  line(ctx, road, look.solid, 0.22 * look.em);
}

function drawFlag(paper: Paper, foot: Xy, size: number): void {
  const { ctx, look } = paper;
  placed(ctx, foot, 0, size, () => {
    polygon(
      ctx,
      [
        [0, -2.2],
        [1.05, -1.85],
        [0, -1.5],
      ],
      look.reward,
    );
    line(
      ctx,
      [
        [0, 0],
        [0, -2.2],
      ],
      look.solid,
      0.09,
    );
  });
  label(paper, words.world.goal, [foot[0] - 0.3 * size, foot[1] - 1.9 * size], {
    colour: look.reward,
    bold: true,
    align: "right",
  });
}

/** Two units long, standing on the origin, after rolling `distance` units. */
function drawCar(paper: Paper, distance: number): void {
  const { ctx, look } = paper;
  ctx.beginPath();
  ctx.moveTo(-0.8, -0.7);
  ctx.bezierCurveTo(-0.65, -1.35, 0.3, -1.35, 0.55, -0.7);
  fill(ctx, look.state);
  box(ctx, [-1.05, -0.78], [1.05, -0.28], 0.2, look.state);
  polygon(
    ctx,
    [
      [-0.6, -0.78],
      [-0.45, -1],
      [-0.2, -1.07],
      [-0.2, -0.78],
    ],
    "#eaf4ff",
  );
  polygon(
    ctx,
    [
      [-0.1, -0.78],
      [-0.1, -1.07],
      [0.15, -1],
      [0.35, -0.78],
    ],
    "#eaf4ff",
  );
  disc(ctx, [0.93, -0.6], 0.08, "#ffe28a");
  for (const axle of [-0.58, 0.58]) drawWheel(paper, [axle, -0.31], 0.27, distance / 0.27);
}
