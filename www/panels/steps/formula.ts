// Equations that stand first with their symbols, and then with a step's numbers.

import { html, nothing, type TemplateResult } from "lit";
import { figure } from "../../draw/format.js";
import type { Role } from "../../draw/look.js";
import { words } from "../../words.js";

export interface Term {
  symbol: string;
  /** A number, or what stands for one, such as a state. */
  value: number | string;
  role?: Role;
}

export type Parts = (Term | string)[];

export interface Working {
  /** What is worked out. */
  result?: Term;
  /** How, as one formula. */
  from?: Parts;
  /** Its symbols, where they are not just those of `from`. */
  symbols?: string;
  /** What is there before the line begins, and what is said once it is done. */
  given?: Parts;
  remark?: Parts;
}

export const term = (symbol: string, value: Term["value"], role?: Role): Term => ({
  symbol,
  value,
  role,
});

/** A formula, written as a template: f`${r} + ${gamma}·${q}`. */
export function f(texts: TemplateStringsArray, ...slots: (Term | Parts | string)[]): Parts {
  return texts.flatMap((text, index) => [text, slots[index] ?? []].flat());
}

/** The first `most` items between separators, and dots for the rest. */
export function series<Item>(
  items: Item[],
  separator: string,
  write: (item: Item) => Parts,
  most = 5,
): Parts {
  const shown = items
    .slice(0, items.length > most ? 2 : most)
    .flatMap((item, index) => [index > 0 ? separator : "", ...write(item)]);
  return items.length > most ? [...shown, `${separator}…`] : items.length > 0 ? shown : ["0"];
}

/** Enough digits to check a line by hand. */
export function digits(number: number): string {
  return Math.abs(number) < 0.1 ? figure(number, 3) : figure(Number(number.toFixed(3)), 7);
}

const coloured = (text: string, role?: Role) =>
  role ? html`<span class=${role}>${text}</span>` : text;

function numbers(parts: Parts): unknown[] {
  return parts.filter(Boolean).map((part, index, all) => {
    if (typeof part === "string") return part;
    if (typeof part.value === "string") return coloured(part.value, part.role);
    const [before, after] = [all[index - 1], all[index + 1]].map((other) =>
      typeof other === "string" ? other : "",
    );
    const needsBrackets = part.value < 0 && (/[+−·/]\s*$/.test(before) || after.startsWith("²"));
    return coloured(needsBrackets ? `(${digits(part.value)})` : digits(part.value), part.role);
  });
}

/** "s = (1, 2)", for each term. */
function named(parts: Parts): unknown[] {
  return parts.map((part) =>
    typeof part === "string"
      ? part
      : html`<span class="named">${coloured(`${part.symbol} = `, part.role)}${numbers([part])}</span>`,
  );
}

export function render(
  { result, from, symbols, given, remark }: Working,
  isSecret: boolean,
): TemplateResult {
  const secret = html`<b class="secret" role="img" aria-label=${words.steps.secret}>?</b>`;
  const symbolic =
    symbols ??
    from?.map((part) => (typeof part === "string" ? part : coloured(part.symbol, part.role)));
  return html`
    ${given ? html`<p>${named(given)}</p>` : nothing}
    ${
      result && from
        ? html`<p>${coloured(result.symbol, result.role)} = ${symbolic}</p>
          <p class="numbers">= <span class="from">${numbers(from)}</span> <span class="named">= ${isSecret ? secret : html`<b class="result">${numbers([result])}</b>`}</span></p>`
        : nothing
    }
    ${remark && !isSecret ? html`<p>${named(remark)}</p>` : !result && isSecret ? html`<p>${secret}</p>` : nothing}`;
}
