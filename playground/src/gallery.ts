// The first page: the user's own specs, and the box to paste a puzzle in.

import { byId, element } from "./page/dom";
import { keepOffline } from "./page/offline";
import { deleteDraft, listDrafts, type Listed } from "./work/drafts";

function row({ id, name, text, changed }: Listed): HTMLElement {
  const onclick = (): void => {
    if (!confirm(`Delete ${name}? This cannot be undone.`)) return;
    deleteDraft(id);
    showDrafts();
  };
  const time = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return element(
    "li",
    {},
    element("a", { href: `edit.html#draft=${id}` }, name),
    element("code", { className: "faint" }, /\S.{0,100}/.exec(text)?.[0] ?? ""),
    element("span", { className: "faint" }, time),
    element("button", { onclick, ariaLabel: `Delete ${name}` }, "Delete"),
  );
}

function showDrafts(): void {
  const rows = listDrafts().map(row);
  byId("yours", HTMLElement).hidden = rows.length === 0 && location.hash !== "#yours";
  byId("drafts", HTMLElement).replaceChildren(...rows);
}

byId("paste", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = new URLSearchParams({ import: byId("pasted", HTMLInputElement).value });
  location.assign(`edit.html#${fields.toString()}`);
});

showDrafts();
for (const type of ["storage", "pageshow", "hashchange"]) addEventListener(type, showDrafts);
addEventListener("load", () => keepOffline(""));
