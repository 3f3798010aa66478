// The <q-scape> element: its attributes, properties, methods and events.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import type { Lab } from "../core/lab.js";
import type { Config } from "../core/types.js";
import { init } from "../core/wasm.js";
import { Changes } from "../draw/sheet.js";
import { SettingsPanel } from "../panels/settings.js";
import { words } from "../words.js";
import { Dashboard } from "./dashboard.js";
import { Loop } from "./loop.js";
import { narration } from "./narration.js";
import {
  DISPLAY_ATTRIBUTES,
  defaultDisplay,
  RUN_ATTRIBUTES,
  readConfig,
  readDisplay,
  readSpan,
} from "./options.js";
import { Run } from "./run.js";
import { styles } from "./styles.js";
import { Theme } from "./theme.js";
import { type Commands, toolbar } from "./toolbar.js";

/** Milliseconds of learning in one frame: what drawing leaves of `most`. */
const WORK_MS = { least: 3, most: 13 };
/** Seconds between two refreshes of the text, and the rest before `loop` starts again. */
const TEXT_INTERVAL = 0.1;
const LOOP_REST = 3;

export class QScape extends LitElement {
  static override styles = styles;

  static override get observedAttributes(): string[] {
    // Lit prepares a class, styles included, when it is asked for this.
    QScape.finalize();
    return [...RUN_ATTRIBUTES, ...DISPLAY_ATTRIBUTES];
  }

  readonly #loop = new Loop((seconds) => this.#guarded(() => this.#frame(seconds)));
  readonly #theme = new Theme();
  readonly #progress = new Changes();
  readonly #speedAttribute = new Changes();
  #display = defaultDisplay;
  #speed = defaultDisplay.speed;
  #span = { startAt: 0, stopAt: Infinity };
  #givenConfig: Config | undefined;
  #dashboard: Dashboard | undefined;
  #error: Error | undefined;
  #ready: Promise<void> | undefined;
  /** The attributes call for a new run, which has not been made yet. */
  #isStale = true;
  #isSettling = false;
  /** What `play` or `pause` asked for before there was a run to ask. */
  #wantsToPlay: boolean | undefined;
  #secondsOver: number | undefined;
  #textAge = 0;

  readonly #commands: Commands = {
    play: () => this.play(),
    pause: () => this.pause(),
    step: () => this.#queueStep(),
    reset: () => this.reset(),
    newSeed: () => this.#commands.choose({ ...this.#run?.view.config, seed: undefined }),
    choose: (config) => this.#restart(config, true),
    attempt: (config) => {
      try {
        this.#restart(config, true);
      } catch (error) {
        this.#fail(error as Error);
      }
    },
    setSpeed: (speed) => {
      this.#speed = speed;
      this.requestUpdate();
    },
  };
  readonly #settings = new SettingsPanel(this.#commands, () => this.requestUpdate());

  constructor() {
    super();
    // A page may have set `config` before this script loaded, which hides the accessor.
    if (Object.hasOwn(this, "config")) {
      const { config } = this;
      Reflect.deleteProperty(this, "config");
      this.config = config;
    }
  }

  /** Resolves once the run stands at `start-at`, on screen or not. Rejects if it cannot start. */
  get ready(): Promise<void> {
    return this.#ready ?? this.#settleSoon();
  }

  /** The current run. Each restart frees it and makes another. */
  get lab(): Lab | undefined {
    return this.#run?.view.lab;
  }

  get config(): Config | undefined {
    return this.#isStale ? this.#givenConfig : structuredClone(this.#run?.view.config);
  }

  set config(config: Config | null | undefined) {
    this.#givenConfig = config ?? undefined;
    this.#isStale = true;
    this.#settleSoon();
  }

  play(): void {
    this.#command((run) => {
      if (run.isOver) this.#restart(run.view.config, true);
      else run.isPlaying = true;
    }, true);
  }

  pause(): void {
    this.#command((run) => {
      run.pause();
      if (run.isOver && this.#dashboard) this.#dashboard.stage.show.wish = "still";
    }, false);
  }

  /** Takes one whole step before it returns. The button spreads a long step over frames instead. */
  step(): void {
    this.#queueStep();
    this.#run?.work(Infinity);
  }

  reset(): void {
    this.#command((run) => this.#restart(run.view.config, false), false);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#loop.follow(this);
    if (!this.#ready) this.#settleSoon();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#loop.stop();
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === "config") this.#givenConfig = undefined;
    if (name === "autoplay" && value !== null) this.play();
    this.#isStale ||= RUN_ATTRIBUTES.includes(name);
    this.#settleSoon();
  }

  override render(): TemplateResult {
    const run = this.#run;
    const alert = this.#error
      ? html`<p class="alert" role="alert">${this.#error.message}</p>`
      : nothing;
    const waiting = this.#error ? nothing : html`<p class="waiting">${words.loading}</p>`;
    const content = run && [
      toolbar(run, this.#display, this.#speed, this.#commands),
      narration(run, Math.min(this.#span.startAt, run.lastStep), this.#commands),
      this.#dashboard?.template(this.#display),
      this.#settings.template(run.view, this.#display),
    ];
    return html`<div class="root">${alert}${content ?? waiting}</div>`;
  }

  override updated(): void {
    this.#look();
  }

  get #run(): Run | undefined {
    return this.#dashboard?.stage.run;
  }

  #look() {
    return this.#theme.apply(
      this.renderRoot.querySelector(".root") as HTMLElement,
      this.#display.theme,
    );
  }

  #command(act: (run: Run) => void, wantsToPlay: boolean): void {
    if (this.#isStale) this.#wantsToPlay = wantsToPlay;
    if (!this.#dashboard) return;
    this.#dashboard.stage.show.wish = undefined;
    act(this.#dashboard.stage.run);
    this.requestUpdate();
  }

  #queueStep(): void {
    this.#command((run) => run.queueStep(), false);
  }

  /** Reads the attributes after the current task, so that several changes make one new run. */
  #settleSoon(): Promise<void> {
    if (this.#isSettling && this.#ready) return this.#ready;
    this.#isSettling = true;
    return this.#awaitReady(async () => {
      await init()
        .catch((cause) => Promise.reject(new Error(words.cannotStart(cause.message))))
        .finally(() => (this.#isSettling = false));
      this.#readAttributes();
    });
  }

  #readAttributes(): void {
    const display = readDisplay(this);
    if (this.#speedAttribute.since(this.getAttribute("speed"))) this.#speed = display.speed;
    this.#display = display;
    if (this.#isStale) {
      this.#span = readSpan(this);
      this.#install(
        readConfig(this, this.#givenConfig),
        this.#wantsToPlay ?? this.hasAttribute("autoplay"),
      );
      this.#wantsToPlay = undefined;
    }
    if (this.#run) SettingsPanel.check(this.#run.view, display);
    this.#error = undefined;
    this.requestUpdate();
  }

  #restart(config: Config, isPlaying: boolean): void {
    this.#install(config, isPlaying);
    this.#awaitReady(async () => {});
  }

  /** Replaces the run, but only once the new one has been accepted. */
  #install(config: Config, isPlaying: boolean): void {
    const run = new Run(config, this.#span.stopAt);
    run.isPlaying = isPlaying;
    this.lab?.free();
    this.#dashboard = new Dashboard(run, () => this.requestUpdate(), this.#dashboard);
    this.#isStale = false;
    this.#error = undefined;
    this.#secondsOver = undefined;
    this.#progress.since(run, 0);
    this.requestUpdate();
  }

  #awaitReady(prepare: () => Promise<void>): Promise<void> {
    const ready = prepare().then(() => this.#reachStart());
    ready.catch((error) => this.#fail(error));
    this.#ready = ready;
    return ready;
  }

  async #reachStart(): Promise<void> {
    // By timers, because an element that is off screen gets no frames.
    while (this.#run && !this.#run.reach(this.#span.startAt, WORK_MS.most)) {
      this.requestUpdate();
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (this.isConnected) await this.updateComplete;
    if (this.#run?.state !== "starting") return;
    this.#run.state = "ready";
    this.#emit("ready", this.#run.status.stats);
  }

  #frame(seconds: number): void {
    const dashboard = this.#dashboard;
    if (!dashboard || !this.hasUpdated || dashboard.stage.run.state === "broken") return;
    const { run } = dashboard.stage;
    const started = performance.now();
    dashboard.draw(this.#display, this.#look(), seconds);
    const ms = Math.max(WORK_MS.least, WORK_MS.most - (performance.now() - started));
    if (run.state === "ready") run.tick(seconds, this.#speed, ms);

    this.#textAge += seconds;
    if (this.#textAge >= TEXT_INTERVAL || !run.isPlaying || run.isOver) this.#report(run);
    if (run.isOver && run.state === "ready" && run === this.#run) this.#finish(run, seconds);
  }

  #report(run: Run): void {
    if (this.#textAge >= TEXT_INTERVAL) {
      this.#textAge = 0;
      this.requestUpdate();
    }
    if (!this.#progress.since(run, run.step)) return;
    this.requestUpdate();
    this.#emit("progress", run.status.stats);
  }

  #finish(run: Run, seconds: number): void {
    if (this.#secondsOver === undefined) {
      this.#secondsOver = 0;
      run.isPlaying &&= this.hasAttribute("loop");
      this.requestUpdate();
      this.#emit("done", run.status.stats);
      return;
    }
    this.#secondsOver += seconds;
    if (run.isPlaying && this.#secondsOver > LOOP_REST) this.#restart(run.view.config, true);
  }

  /** A frame that throws, as after `lab.free()`, would throw again at every frame. */
  #guarded(act: () => void): void {
    try {
      act();
    } catch (error) {
      if (this.#run) this.#run.state = "broken";
      this.#fail(error as Error);
    }
  }

  #fail(error: Error): void {
    this.#error = error;
    this.requestUpdate();
    this.#emit("error", { message: error.message });
  }

  #emit(name: string, detail: object): void {
    this.dispatchEvent(
      new CustomEvent(`qscape-${name}`, { detail, bubbles: true, composed: true }),
    );
  }
}
