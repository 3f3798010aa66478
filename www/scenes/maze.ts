import { type Board, drawBoard, type Tile } from "./board.js";
import type { Landmark, Scene } from "./index.js";

interface Settings {
  map: string[];
  goalReward: number;
  trapReward: number;
}

export function maze({ map, goalReward, trapReward }: Settings): Scene {
  const tiles: Record<string, Tile> = {
    ".": { kind: "floor" },
    "#": { kind: "wall" },
    S: { kind: "start" },
    G: { kind: "prize", reward: goalReward },
    x: { kind: "trap", reward: trapReward },
  };
  const board: Board = {
    rows: map.map((row) => [...row].map((letter) => tiles[letter])),
    origin: 0,
    headings: [
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
    ],
  };
  const landmarksIn = (row: Tile[], y: number) =>
    row.flatMap(({ kind }, x): Landmark[] =>
      kind === "wall" || kind === "prize"
        ? [{ kind: kind === "wall" ? kind : "goal", edges: [x - 0.5, x + 0.5, y - 0.5, y + 0.5] }]
        : [],
    );
  return {
    stepsPerSecond: 4,
    landmarks: board.rows.flatMap(landmarksIn),
    countsDownward: true,
    headings: board.headings,
    actionNames: ["↑", "→", "↓", "←"],
    draw: (paper, picture) => drawBoard(paper, picture, board),
  };
}
