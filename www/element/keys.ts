// A host page sees only <q-scape> as the target of a key, so its shortcuts would fire while
// someone types a setting. Keys that a control uses therefore stop at the element.

const MOVING = /^(Arrow|Page|Home|End)/;

export function keepUsedKeys(event: KeyboardEvent): void {
  const target = event.composedPath()[0] as Element;
  const presses = event.key === " " || event.key === "Enter";
  const isUsed =
    target.closest("dialog") ||
    (target.matches('input[type="text"], select') && event.key !== "Tab") ||
    (target.matches('input[type="range"], .scroller') && MOVING.test(event.key)) ||
    (target.matches('button, summary, input[type="checkbox"]') && presses);
  if (isUsed) event.stopPropagation();
}
