// One sentence that says what is happening now, and a bar for each phase.

import { html, nothing, type TemplateResult } from "lit";
import { words } from "../words.js";
import type { Run } from "./run.js";
import type { Commands } from "./toolbar.js";

type Tone = "plain" | "solved" | "failed";

function sentence(run: Run, startAt: number): [string, Tone] {
  const { stats, verdict, isSolved, isOver } = run.status;
  const { now } = words;
  if (stats.stopped) return [now.stopped(stats.stopped.message), "failed"];
  if (verdict && isSolved === null) return [now.finished(verdict), "plain"];
  if (verdict)
    return isSolved ? [now.solved(verdict), "solved"] : [now.unsolved(verdict), "failed"];
  if (isOver) return [now.explored(stats), "plain"];
  if (stats.step === stats.totalSteps) return [now.scoring, "plain"];
  if (stats.step < startAt) return [now.catchingUp(startAt), "plain"];
  if (run.isOver) return [now.held(stats.step), "plain"];
  if (stats.step === 0 && !run.isPlaying) return [now.unstarted, "plain"];

  const { activity } = run.status;
  if (activity === "fitting" || activity === "sweeping")
    return [now[activity](run.taken(activity) + 1), "plain"];
  const source = run.view.config.method.data?.source;
  const isGuided = source === "growing-batch" && run.taken("fitting") > 0;
  return [now[source === "apl" ? "avoiding" : isGuided ? "guided" : activity](stats), "plain"];
}

export function narration(run: Run, startAt: number, commands: Commands): TemplateResult {
  const [text, tone] = sentence(run, startAt);
  const offersSeed = tone === "failed" && !run.status.stats.stopped;
  // Counts change several times a second, which a screen reader should not have to follow.
  return html`<div class="narration">
    <div class="sentence ${tone}">
      <p role="status" aria-live=${run.isPlaying ? "off" : "polite"}>${text}</p>
      ${offersSeed ? html`<button @click=${commands.newSeed}>${words.anotherSeed}</button>` : nothing}
    </div>
    <div class="phases">${phaseBars(run)}</div>
  </div>`;
}

function phaseBars(run: Run): TemplateResult[] {
  return run.view.totals.map(({ activity, steps }) => {
    const unfinished = activity === run.status.activity ? run.status.stepProgress : 0;
    const done = Math.min(run.taken(activity) + unfinished, steps);
    return html`<label>
      <span><b>${words.phase[activity]}</b> ${words.progress(Math.floor(done), steps)}</span>
      <progress max=${steps} value=${done}></progress>
    </label>`;
  });
}
