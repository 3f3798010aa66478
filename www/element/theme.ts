import { type Look, palettes } from "../draw/look.js";
import { Changes } from "../draw/sheet.js";
import type { Display } from "./options.js";

/** Keeps the style sheet and the canvases on one palette and one font. */
export class Theme {
  readonly #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  readonly #changes = new Changes();
  #look: Look | undefined;

  /** The same object for as long as nothing changes, so that canvases know when to redraw. */
  apply(root: HTMLElement, theme: Display["theme"]): Look {
    const scheme = theme === "auto" ? (this.#prefersDark.matches ? "dark" : "light") : theme;
    const { fontSize, fontFamily } = getComputedStyle(root);
    if (this.#changes.since(scheme, fontSize, fontFamily, devicePixelRatio) || !this.#look) {
      const palette = palettes[scheme];
      for (const [name, colour] of Object.entries(palette))
        root.style.setProperty(`--_${name}`, colour);
      root.style.colorScheme = scheme;
      this.#look = {
        ...palette,
        em: Number.parseFloat(fontSize),
        fontFamily,
        pixelRatio: devicePixelRatio,
      };
    }
    return this.#look;
  }
}
