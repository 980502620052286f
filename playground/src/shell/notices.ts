import { block, make } from "./dom";
import { messageOf } from "./text";

const maxWarnings = 5;

function notice(kind: string, text: string): HTMLElement {
  const close = make("button", { type: "button", ariaLabel: "Dismiss" }, "×");
  const box = make("div", { className: `notice ${kind}` }, make("p", {}, text), close);
  close.addEventListener("click", () => {
    box.remove();
  });
  return box;
}

export function showError(error: unknown): void {
  block("errors").replaceChildren(notice("error", messageOf(error)));
}

export function clearError(): void {
  block("errors").replaceChildren();
}

export function showWarnings(warnings: readonly string[]): void {
  const shown = warnings.slice(0, maxWarnings);
  if (warnings.length > maxWarnings) shown.push(`and ${warnings.length - maxWarnings} more warnings`);
  block("warnings").replaceChildren(...shown.map((text) => notice("warning", text)));
}

/** Does what the user asked for, and shows why if that fails. */
export function attempt(action: () => unknown): void {
  clearError();
  try {
    Promise.resolve(action()).catch(showError);
  } catch (error) {
    showError(error);
  }
}

export function on(id: string, event: "click" | "change" | "input", action: () => unknown): void {
  block(id).addEventListener(event, () => {
    attempt(action);
  });
}
