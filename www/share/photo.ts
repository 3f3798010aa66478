// A panel as a PNG. It repaints the panel's boxes, canvases and text, because the usual way, an
// SVG image of the HTML, is forbidden by strict pages.

import type { Look } from "../draw/look.js";
import { box } from "../draw/shapes.js";
import { blank } from "../draw/sheet.js";

export function photograph(card: HTMLElement, look: Look): Promise<Blob | null> {
  const origin = card.getBoundingClientRect();
  const zoom = origin.width / card.offsetWidth;
  const canvas = document.createElement("canvas");
  const { ctx } = blank(canvas, origin.width, origin.height, look);
  ctx.translate(-origin.left, -origin.top);
  ctx.textBaseline = "middle";

  const write = (
    text: string,
    { left, top, height }: DOMRect,
    style: CSSStyleDeclaration,
    indent = 0,
  ) => {
    ctx.font = `${style.fontWeight} ${zoom * Number.parseFloat(style.fontSize)}px ${style.fontFamily}`;
    ctx.fillStyle = style.color;
    ctx.fillText(text, left + indent, top + height / 2);
  };
  const paint = (element: Element) => {
    if (
      !element.checkVisibility() ||
      element.matches('button, header label, .segments, .shoves, input:not([type="text"])')
    )
      return;
    const [area, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
    box(
      ctx,
      [area.left, area.top],
      [area.right, area.bottom],
      element === card ? 0 : Number.parseFloat(style.borderRadius),
      style.backgroundColor,
    );
    if (element instanceof HTMLCanvasElement)
      return ctx.drawImage(element, area.left, area.top, area.width, area.height);
    if (element instanceof HTMLSelectElement || element instanceof HTMLInputElement)
      return write(element.value, area, style, look.em / 2);
    for (const child of element.childNodes) {
      if (child instanceof Element) paint(child);
      if (!(child instanceof Text)) continue;
      for (const { 0: word, index } of child.data.matchAll(/\S+/g)) {
        const range = new Range();
        range.setStart(child, index);
        range.setEnd(child, index + word.length);
        write(word, range.getBoundingClientRect(), style);
      }
    }
  };
  paint(card);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
