// The `view` attribute: where the reader first finds a run, and how it is looked at.

import type { Stage } from "../panels/panel.js";
import { Camera } from "../panels/surface/camera.js";
import type { ViewName } from "../panels/surface/viewpoint.js";
import { words } from "../words.js";
import { readJson, refusal } from "./options.js";

export interface Sight {
  /** Unlike `start-at`, it is not where Reset leads. */
  step?: number;
  line?: number;
  hidden?: boolean;
  mode?: ViewName;
  /** Yaw and pitch, in radians. */
  camera?: number[];
  axes?: number[];
  at?: number[];
  best?: boolean;
  parts?: boolean;
  pinned?: number[];
  figure?: string;
}

const isCount = (value: unknown) => Number.isSafeInteger(value) && (value as number) >= 0;
const isFlag = (value: unknown) => typeof value === "boolean";
const isNumbers = (value: unknown) => Array.isArray(value) && value.every(Number.isFinite);
const CHECKS: Record<keyof Sight, (value: unknown) => boolean> = {
  step: isCount,
  line: isCount,
  hidden: isFlag,
  mode: (value) => Object.keys(words.surface.views).includes(value as string),
  camera: (value) => isNumbers(value) && (value as number[]).length === 2,
  axes: (value) => isNumbers(value) && new Set(value as number[]).size === 2,
  at: isNumbers,
  best: isFlag,
  parts: isFlag,
  pinned: isNumbers,
  figure: (value) => typeof value === "string",
};

export function readSight(element: Element): Sight {
  const text = element.getAttribute("view") ?? "{}";
  const sight = readJson("view", text);
  const isKnown = ([key, value]: [string, unknown]) =>
    Object.hasOwn(CHECKS, key) && CHECKS[key as keyof Sight](value);
  if (sight && typeof sight === "object" && Object.entries(sight).every(isKnown)) return sight;
  throw refusal(
    "view",
    `an object with any of ${Object.keys(CHECKS).join(", ")}, as Share writes it`,
    text,
  );
}

export function sightOf({ run, walk, viewpoint, pinned, figure }: Stage): Sight {
  const { camera, choice } = viewpoint;
  return {
    step: run.bookmark,
    line: walk.index,
    hidden: walk.isSecret || undefined,
    mode: viewpoint.view,
    camera: [camera.yaw, camera.pitch],
    axes: choice.plane.axes,
    at: choice.plane.at,
    best: choice.plane.maximise || choice.hasActionAxis,
    parts: viewpoint.showsParts,
    pinned,
    figure,
  };
}

export function applySight(stage: Stage, sight: Sight): void {
  const { run, walk, viewpoint } = stage;
  const { choice } = viewpoint;
  const { axes = choice.plane.axes, at = choice.plane.at, pinned } = sight;
  const fits = at.length === choice.plane.at.length && axes.every((axis) => axis in at);
  if (!fits || (pinned && pinned.length !== run.view.shape.state.length))
    throw refusal("view", "made for this problem's variables", JSON.stringify(sight));

  if (sight.axes || sight.at) choice.change([axes[0], axes[1]], at);
  if (sight.best !== undefined) choice.showBest(sight.best);
  if (sight.camera) viewpoint.camera = new Camera(sight.camera[0], sight.camera[1]);
  viewpoint.wanted = sight.mode ?? viewpoint.wanted;
  viewpoint.showsParts = sight.parts ?? viewpoint.showsParts;
  stage.pinned = pinned ?? stage.pinned;
  stage.figure = sight.figure ?? stage.figure;
  walk.hidesResults = sight.hidden ?? walk.hidesResults;
  if (sight.line !== undefined) walk.enterAt(run.target ?? run.step, sight.line);
}
