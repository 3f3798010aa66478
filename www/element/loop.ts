/** Calls `frame` once for each animation frame, while an element is in the page and on screen. */
export class Loop {
  readonly #frame: (seconds: number) => void;
  readonly #visibility = new IntersectionObserver((entries) =>
    this.#show(entries.at(-1)?.isIntersecting ?? false),
  );
  #request: number | undefined;
  #lastTime: number | undefined;

  constructor(frame: (seconds: number) => void) {
    this.#frame = frame;
  }

  follow(element: Element): void {
    this.#visibility.observe(element);
  }

  stop(): void {
    this.#visibility.disconnect();
    this.#show(false);
  }

  #show(isVisible: boolean): void {
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#lastTime = undefined;
    this.#request = isVisible ? requestAnimationFrame(this.#tick) : undefined;
  }

  readonly #tick = (time: number): void => {
    // A long gap is a hidden tab or a stall, and not time to make up for.
    const seconds = Math.min(0.1, (time - (this.#lastTime ?? time)) / 1000);
    this.#lastTime = time;
    this.#request = requestAnimationFrame(this.#tick);
    this.#frame(seconds);
  };
}
