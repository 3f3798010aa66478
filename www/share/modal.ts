import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { words } from "../words.js";

interface Modal {
  name: string;
  title: string;
  error?: string;
  notice?: string;
  close(): void;
}

export function modal(parts: Modal, ...content: unknown[]): TemplateResult {
  const { name, title, error, notice, close } = parts;
  // The event comes late: by then another dialog may have taken this one's place.
  const closed = ({ target }: Event) => (target as Element).isConnected && close();
  return html`<dialog aria-label=${name} @close=${closed} ${ref(showModal)}>
    <div class="heading">
      <header><b>${title}</b><button @click=${close}>${words.share.close}</button></header>
      ${error ? html`<p class="alert" role="alert">${error}</p>` : nothing}
      ${notice ? html`<p class="notice" role="status">${notice}</p>` : nothing}
    </div>
    ${content}
  </dialog>`;
}

/** Lit calls this before the dialog is in the page. */
function showModal(dialog: Element | undefined): void {
  queueMicrotask(() => dialog?.isConnected && (dialog as HTMLDialogElement).showModal());
}
