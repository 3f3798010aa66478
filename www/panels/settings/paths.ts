// Settings by their paths, such as `method.tree.minLeaf`.

import type { Config, Settings } from "../../core/types.js";
import type { Declaration } from "../../core/view.js";

type Section = Record<string, unknown>;

/** `bandwidth`, `tree.minLeaf` and `method.alpha` all name settings, with all that lies under them. */
export function isNamed({ path }: Declaration, name: string): boolean {
  return `.${path}.`.includes(`.${name}.`);
}

export function withSetting(config: Config, path: string, value: unknown): Config {
  const changed = structuredClone(config) as Section;
  const keys = path.split(".");
  // Another kind has other settings, so the whole object is replaced.
  const isKind = keys.at(-1) === "kind";
  const [key] = keys.splice(isKind ? -2 : -1);
  const section = keys.reduce((outer, name) => outer[name] as Section, changed);
  const old = section[key] as number | Section;
  const from = typeof old === "object" ? old.from : old;
  section[key] = !isKind ? value : value === "constant" ? from : { kind: value, from };
  return path === "problem.kind"
    ? { seed: config.seed, problem: changed.problem as Section }
    : changed;
}

/** Only the part of a configuration that a path leads into. */
export function patchOf(config: Config, path: string): Settings {
  const [section, key] = path.split(".");
  return { [section]: { [key]: (config as Record<string, Section>)[section][key] } };
}
