// An element's first frame has only its top row of panels, so that the first picture comes sooner.

import type { Display } from "./options.js";
import { nextTask } from "./schedule.js";

const TOP_ROW = ["world", "surface", "steps"] as const;
/** A tab in the background gets no frame. */
const LONGEST_WAIT_MS = 200;

export function openingDisplay(display: Display): Display {
  const hasTopRow = TOP_ROW.every((name) => display.panels.includes(name));
  return hasTopRow ? { ...display, panels: [...TOP_ROW] } : display;
}

export async function afterNextFrame(): Promise<void> {
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
  await nextTask();
}
