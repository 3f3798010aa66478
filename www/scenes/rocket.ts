import { fade } from "../draw/look.js";
import {
  box,
  clamp,
  dashed,
  disc,
  fill,
  gradient,
  label,
  line,
  placed,
  polygon,
  type Scale,
  scale,
  stroke,
  trace,
  type Xy,
} from "../draw/shapes.js";
import type { Paper } from "../draw/sheet.js";
import type { Projection, Shape, Transition } from "../library/inspector/index.js";
import { words } from "../words.js";
import { drawGhosts, nameGhosts } from "./ghosts.js";
import { type Port, portEditor, portFrame } from "./port.js";
import { drawBurst, drawPayout, drawSky } from "./props.js";
import type { Edges, Landmark, Picture, Scene } from "./scene.js";

type Place = (position: number[]) => Xy;

export function rocket(settings: Port, shape: Shape): Scene {
  return {
    stepsPerSecond: 5,
    drivingStepsPerSecond: 1.2,
    landmarks: [
      ...settings.barriers.map((edges): Landmark => ({ kind: "wall", edges })),
      { kind: "goal", edges: settings.dock },
    ],
    editor: portEditor(settings),
    draw(paper, picture) {
      const { ctx, look } = paper;
      const { left, top, side } = portFrame(paper);
      const [x, y] = [
        scale(shape.state[0], left, left + side),
        scale(shape.state[1], top + side, top),
      ];
      const place: Place = (position) => [
        x(clamp(position[0], 0, settings.size)),
        y(clamp(position[1], 0, settings.size)),
      ];

      drawSky(paper);
      drawStars(paper);
      box(ctx, [left, top], [left + side, top + side], 0, fade(look.card, 0.85));
      stroke(ctx, look.solid, 0.2 * look.em);
      if (picture.marked) drawMarked(paper, picture.marked, [left, top + side], side);
      drawFlights(paper, picture.crowd, place);
      drawFixtures(paper, settings, x, y);
      disc(ctx, place(settings.start), side / 40, "#0000");
      stroke(ctx, look.muted, 0.1 * look.em);
      const [dockLeft, dockRight, dockBottom] = settings.dock;
      label(
        paper,
        words.world.start,
        [x(settings.start[0]), y(settings.start[1]) + side / 16 + 0.7 * look.em],
        { halo: look.card },
      );
      label(
        paper,
        words.world.dock,
        [x((dockLeft + dockRight) / 2), y(dockBottom) + 0.9 * look.em],
        { colour: look.reward, bold: true, halo: look.card },
      );

      if (picture.success.length > 0) {
        line(
          ctx,
          [place(picture.success[0].state), ...picture.success.map(({ next }) => place(next))],
          look.reward,
          0.16 * look.em,
        );
      }
      if (picture.marked) drawKey(paper, left, picture.success.length > 0);
      const size = side / 22;
      drawGhosts(paper, picture, (faint, { state, trail }) => {
        const path = [...trail.slice(-30).map((move) => place(move.state)), place(state)];
        dashed(ctx, path, faint.look.state, 0.13 * look.em);
        placed(ctx, place(state), 0, size, () => drawShip(faint, [0, 0]));
      });
      if (picture.hasAgent) drawFlight(paper, picture, place, size, shape.action[0].max);
      nameGhosts(paper, picture, (state) => [
        place(state)[0],
        place(state)[1] - size - 0.7 * look.em,
      ]);
    },
  };
}

function drawFixtures({ ctx, look }: Paper, { barriers, dock }: Port, x: Scale, y: Scale): void {
  const part = ([left, right, bottom, top]: Edges, paint: string) =>
    box(ctx, [x(left), y(bottom)], [x(right), y(top)], 0.15 * look.em, paint);
  for (const barrier of barriers) part(barrier, look.solid);
  part(dock, fade(look.reward, 0.25));
  stroke(ctx, look.reward, 0.16 * look.em);
}

function drawStars({ ctx, width, height, look }: Paper): void {
  for (let star = 1; star < 70; star++) {
    const at: Xy = [((star * star * 0.7549) % 1) * width, ((star * 0.5698) % 1) * height];
    disc(ctx, at, (0.05 + 0.03 * (star % 3)) * look.em, fade(look.solid, 0.4));
  }
}

/** The redder a cell, the more of its moves have led to a penalty. */
function drawMarked(
  { ctx, look }: Paper,
  { columns, values: shares }: Projection,
  [left, bottom]: Xy,
  side: number,
): void {
  const [width, height] = [side / columns, (side * columns) / shares.length];
  ctx.fillStyle = look.penalty;
  shares.forEach((share, cell) => {
    if (share === 0) return;
    ctx.globalAlpha = 0.04 + 0.6 * share;
    ctx.fillRect(
      left + (cell % columns) * width + 0.5,
      bottom - (Math.floor(cell / columns) + 1) * height + 0.5,
      width - 1,
      height - 1,
    );
  });
  ctx.globalAlpha = 1;
}

/** Older flights are fainter. */
function drawFlights({ ctx, look }: Paper, crowd: Transition[], place: Place): void {
  const SHADES = 5;
  const perShade = Math.ceil(crowd.length / SHADES);
  for (let shade = 0; shade < SHADES; shade++) {
    ctx.beginPath();
    for (const { state, next } of crowd.slice(shade * perShade, (shade + 1) * perShade))
      trace(ctx, [place(state), place(next)]);
    stroke(ctx, fade(look.state, 0.06 + 0.6 * (shade / SHADES) ** 2), 1 / look.pixelRatio);
  }
}

function drawKey(paper: Paper, room: number, hasDocked: boolean): void {
  const { ctx, look } = paper;
  const { em } = look;
  if (room < 7 * em) return;
  const x = room - 6.8 * em;
  box(ctx, [x, 1.1 * em], [x + 0.8 * em, 1.9 * em], 0, fade(look.penalty, 0.5));
  for (const [row, text] of words.world.marked.entries())
    label(paper, text, [x + 1.1 * em, (1.5 + 1.1 * row) * em], { align: "left" });
  if (!hasDocked) return;
  line(
    ctx,
    [
      [x, 4.2 * em],
      [x + 0.8 * em, 4.2 * em],
    ],
    look.reward,
    0.16 * em,
  );
  label(paper, words.world.docked, [x + 1.1 * em, 4.2 * em], { align: "left" });
}

function drawFlight(
  paper: Paper,
  { trail, state, action, ending, phase }: Picture,
  place: Place,
  size: number,
  maxThrust: number,
): void {
  const { ctx, look } = paper;
  const at = place(state);
  const path = trail.slice(-30).map((transition) => place(transition.state));
  line(ctx, [...path, at], fade(look.state, 0.55), 0.13 * look.em);
  for (const point of path) disc(ctx, point, 0.16 * look.em, look.state);

  if (ending?.terminal && !ending.isGoal) drawBurst(paper, at, 1.1 * size);
  else {
    const flicker = ending ? 0 : 1 + 0.12 * Math.sin(25 * phase);
    placed(ctx, at, 0, size, () =>
      drawShip(
        paper,
        action.map((thrust) => (flicker * thrust) / maxThrust),
      ),
    );
  }
  if (ending?.terminal)
    drawPayout(paper, ending.reward, [
      at[0] - 2.4 * size,
      clamp(at[1], look.em, paper.height - look.em),
    ]);
}

/** The rocket never turns: it has a thruster on each of its four sides. */
function drawShip({ ctx, look }: Paper, [right, up]: number[]): void {
  const flame = (from: Xy, angle: number, strength: number) =>
    placed(ctx, from, angle, 1, () => {
      const length = 1.7 * strength;
      ctx.beginPath();
      ctx.moveTo(0, -0.2);
      ctx.quadraticCurveTo(0.4 * length, -0.35, length, 0);
      ctx.quadraticCurveTo(0.4 * length, 0.35, 0, 0.2);
      fill(ctx, gradient(ctx, [0, 0], [length, 0], "#ffd76a", look.action, look.action));
    });
  if (right !== 0) flame([-0.35 * Math.sign(right), 0], right > 0 ? Math.PI : 0, Math.abs(right));
  if (up !== 0) flame([0, 0.7 * Math.sign(up)], (Math.sign(up) * Math.PI) / 2, Math.abs(up));

  for (const side of [-1, 1])
    polygon(
      ctx,
      [
        [0.3 * side, 0.1],
        [0.72 * side, 0.85],
        [0.25 * side, 0.65],
      ],
      look.solid,
    );
  ctx.beginPath();
  ctx.moveTo(-0.3, 0.72);
  ctx.bezierCurveTo(-0.55, 0, -0.42, -0.6, 0, -1.05);
  ctx.bezierCurveTo(0.42, -0.6, 0.55, 0, 0.3, 0.72);
  ctx.closePath();
  fill(ctx, look.state);
  disc(ctx, [0, -0.2], 0.19, "#eaf4ff");
}
