// Plays the policy out from a state and an action, and adds up its discounted rewards beside Q.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { drawAxes, plotArea } from "../../draw/axes.js";
import { steadyRange } from "../../draw/colours.js";
import { figure, reading, vector } from "../../draw/format.js";
import type { Look } from "../../draw/look.js";
import { dashed, disc, label, line, type Xy } from "../../draw/shapes.js";
import { Sheet } from "../../draw/sheet.js";
import type { Run } from "../../element/run.js";
import { translate, words } from "../../words.js";
import { chosenState, type Stage } from "../panel.js";

interface Account {
  run: Run;
  state: number[];
  action: number[];
  /** The discounted sum after each step, from 0. */
  sums: number[];
  predicted: number;
  best: number | undefined;
}

export class Ledger {
  readonly #stage: Stage;
  readonly #sheet = new Sheet();
  /** Without one, the policy's own. */
  #action: number[] | undefined;
  #account: Account | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  template(): TemplateResult {
    const text = words.truth;
    const { run, refresh } = this.#stage;
    const account = this.#account?.run === run ? this.#account : undefined;
    const variables = run.view.shape.action;
    const toggle = () => {
      this.#action = this.#action ? undefined : run.view.lab.policy(chosenState(this.#stage));
      refresh();
    };
    const slider = (value: number, index: number, action: number[]) => {
      const variable = variables[index];
      const slide = ({ target }: Event) => {
        this.#action = action.with(index, (target as HTMLInputElement).valueAsNumber);
        refresh();
      };
      return html`<label class="held action">${translate(variable.name)}
        <input type="range" min=${variable.min} max=${variable.max} step=${variable.discrete ? 1 : (variable.max - variable.min) / 40} .value=${live(String(value))} @input=${slide} />
        <output aria-hidden="true">${run.scene.actionNames?.[value] ?? reading(value, variable)}</output>
      </label>`;
    };
    const summary = account
      ? text.account(
          vector(account.state, run.view.shape.state),
          run.nameAction(account.action),
          figure(account.predicted),
          figure(account.sums[account.sums.length - 1]),
          account.best === undefined ? undefined : figure(account.best),
        )
      : text.ledgerHint;
    return html`<section class="ledger">
      <header>
        <button @click=${() => this.#stage.commands.safely(() => this.#play())}>${text.playOut}</button>
        <label class="key muted"><input type="checkbox" .checked=${this.#action !== undefined} @change=${toggle} />${text.chooseAction}</label>
        ${this.#action?.map(slider) ?? nothing}
      </header>
      <p class=${account ? "" : "muted"} role="status">${summary}</p>
      <div class="picture">${this.#sheet.describe(summary)}</div>
    </section>`;
  }

  #play(): void {
    const { run, show } = this.#stage;
    const state = chosenState(this.#stage);
    const action = this.#action ?? run.view.lab.policy(state);
    const episode = run.view.playOut(state, action);
    const sums = [0];
    for (const [step, { reward }] of episode.entries())
      sums.push(sums[step] + run.config.method.gamma ** step * reward);
    this.#account = {
      run,
      state: episode[0].state,
      action,
      sums,
      predicted: run.view.lab.q(state, action),
      best: run.view.trueQ(episode[0].state, action),
    };
    this.#stage.pinned = episode[0].state;
    show.tryFrom(state, episode);
    this.#stage.refresh();
  }

  draw(look: Look): void {
    const account = this.#account?.run === this.#stage.run ? this.#account : undefined;
    const paper = this.#sheet.open(look, account);
    if (!paper) return;
    const { ctx } = paper;
    const { sums, predicted } = account ?? { sums: [0], predicted: 0 };
    const area = { ...plotArea(paper), right: paper.width - 7.5 * look.em };
    const steps = {
      name: words.figures.step,
      min: 0,
      max: Math.max(sums.length - 1, 2),
      discrete: true,
    };
    const [x, y] = drawAxes(paper, area, steps, {
      name: "Σ γᵗ·r",
      colour: look.reward,
      ...steadyRange([...sums, predicted]),
    });
    if (!account) return;
    const points = sums.flatMap((sum, step): Xy[] => [
      [x(step), y(sums[Math.max(0, step - 1)])],
      [x(step), y(sum)],
    ]);
    const [end, level] = [points[points.length - 1], y(predicted)];
    dashed(
      ctx,
      [
        [area.left, level],
        [area.right, level],
      ],
      look.value,
      0.12 * look.em,
    );
    line(ctx, points, look.reward, 0.16 * look.em);
    disc(ctx, end, 0.28 * look.em, look.reward);
    const apart =
      Math.max(0, 0.6 * look.em - Math.abs(end[1] - level) / 2) * (end[1] < level ? -1 : 1);
    const labelAt = (height: number): Xy => [
      area.right + 0.6 * look.em,
      Math.max(0.6 * look.em, height),
    ];
    label(paper, words.truth.earned, labelAt(end[1] + apart + 0.5 * look.em), {
      colour: look.reward,
      bold: true,
      align: "left",
    });
    label(paper, words.truth.predicted, labelAt(level - apart + 0.5 * look.em), {
      colour: look.value,
      bold: true,
      align: "left",
    });
  }
}
