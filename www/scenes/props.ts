// Things that several scenes have.

import { figure } from "../draw/format.js";
import { fade } from "../draw/look.js";
import { disc, gradient, label, line, placed, polygon, stroke, type Xy } from "../draw/shapes.js";
import type { Paper } from "../draw/sheet.js";

export function drawSky({ ctx, width, height, look }: Paper): void {
  ctx.fillStyle = gradient(ctx, [0, 0], [0, height], look.skyTop, look.skyBottom);
  ctx.fillRect(0, 0, width, height);
}

export function drawWheel({ ctx, look }: Paper, centre: Xy, radius: number, turn: number): void {
  placed(ctx, centre, turn, radius, () => {
    disc(ctx, [0, 0], 1, "#1b2330");
    stroke(ctx, look.solid, 0.1);
    disc(ctx, [0, 0], 0.6, "#e8edf4");
    for (const angle of [0, 2.094, 4.189])
      line(
        ctx,
        [
          [0, 0],
          [0.6 * Math.cos(angle), 0.6 * Math.sin(angle)],
        ],
        "#1b2330",
        0.2,
      );
  });
}

/** A starburst where something went wrong. */
export function drawBurst({ ctx, look }: Paper, [x, y]: Xy, radius: number): void {
  const star = (size: number) =>
    Array.from({ length: 18 }, (_, i): Xy => {
      const reach = size * (i % 2 ? 0.5 : 1);
      return [x + reach * Math.cos((i * Math.PI) / 9), y + reach * Math.sin((i * Math.PI) / 9)];
    });
  polygon(ctx, star(radius), fade(look.penalty, 0.9));
  polygon(ctx, star(0.5 * radius), "#ffd76a");
}

/** The reward that ended an episode, in large figures. */
export function drawPayout(paper: Paper, reward: number, at: Xy): void {
  const { look } = paper;
  const text = `${reward > 0 ? "+" : ""}${figure(reward)}`;
  label(paper, text, at, {
    colour: reward > 0 ? look.reward : look.penalty,
    bold: true,
    size: 1.5,
    halo: look.card,
  });
}
