// Keeps runs that stand side by side on one view and one colour scale.

import { steadyRange } from "../draw/colours.js";
import { Changes } from "../draw/sheet.js";
import type { Stage } from "../panels/panel.js";

const seen = new WeakMap<Stage, Changes>();

function hasMoved(stage: Stage): boolean {
  const { camera, wanted, showsParts, choice } = stage.viewpoint;
  const changes = seen.get(stage) ?? new Changes();
  const isKnown = seen.has(stage);
  seen.set(stage, changes);
  return (
    changes.since(camera, wanted, showsParts, choice.plane, stage.pinned, stage.pointed) && isKnown
  );
}

function follow(stage: Stage, { viewpoint, pinned, pointed }: Stage): void {
  const {
    camera,
    wanted,
    showsParts,
    choice: { plane, hasActionAxis },
  } = viewpoint;
  const { choice } = Object.assign(stage.viewpoint, { camera, wanted, showsParts });
  if (JSON.stringify(choice.plane) !== JSON.stringify(plane)) {
    choice.change(plane.axes, plane.at);
    choice.showBest(plane.maximise || hasActionAxis);
  }
  Object.assign(stage, { pinned, pointed }).refresh();
  hasMoved(stage);
}

/** Called at each frame. Whichever view the reader has changed leads the others. */
export function link(stages: Stage[]): void {
  const [known, isAnyNew] = [
    stages.find((stage) => seen.has(stage)),
    stages.some((stage) => !seen.has(stage)),
  ];
  const leader = stages.filter(hasMoved)[0] ?? (isAnyNew ? known : undefined);
  for (const stage of stages) if (leader && stage !== leader) follow(stage, leader);

  const ends = stages.flatMap(({ ownRange }) => (ownRange ? [ownRange.min, ownRange.max] : []));
  if (ends.length === 0) return;
  const [range, old] = [steadyRange(ends), stages[0].sharedRange];
  for (const stage of stages)
    stage.sharedRange = old?.min === range.min && old.max === range.max ? old : range;
}
