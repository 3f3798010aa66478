export function emit(element: Element, name: string, detail: object): void {
  element.dispatchEvent(
    new CustomEvent(`qscape-${name}`, { detail, bubbles: true, composed: true }),
  );
}

/** The host page listens for the events of its own element, not of one inside that. */
export function muffle(inner: Element): void {
  for (const name of ["ready", "progress", "done", "error"])
    inner.addEventListener(`qscape-${name}`, (event) => event.stopPropagation());
}

/** A page may have set `config` before this script loaded, which hides the accessor. */
export function takeEarlyConfig(element: { config: unknown }): void {
  if (!Object.hasOwn(element, "config")) return;
  const { config } = element;
  Reflect.deleteProperty(element, "config");
  element.config = config;
}
