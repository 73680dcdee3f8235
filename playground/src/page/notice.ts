// The bar that tells the user something, or offers to do something.

import { byId, element } from "./dom";

const bar = byId("notice", HTMLElement);

export function notify(message: string, ...controls: HTMLElement[]): void {
  const close = element("button", { onclick: clearNotice }, "Close");
  bar.replaceChildren(element("p", {}, message), ...controls, close);
}

export function clearNotice(): void {
  // The keyboard would otherwise lose its place.
  if (bar.contains(document.activeElement)) {
    document.querySelector<HTMLElement>(".cm-content")?.focus();
  }
  bar.replaceChildren();
}
