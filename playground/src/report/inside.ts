// Runs in the sandboxed frame, beside the report's own script.

const CONTAINERS = "body, main, section, .puzzle:not(:has(noscript)), .body, .statement";

/** The report as it arrived, before the reader stepped through it. */
let shown = document.createElement("body");

/** Replaces only what differs, which is quicker, and leaves the other steppers where they are. */
function update(live: ChildNode, old: Node, wanted: Node): void {
  if (old.isEqualNode(wanted)) return;
  const isContainer = (node: Node): boolean => node instanceof Element && node.matches(CONTAINERS);
  const isAlike =
    [old, wanted].every(isContainer) &&
    old.cloneNode().isEqualNode(wanted.cloneNode()) &&
    [live, old].every((it) => it.childNodes.length === wanted.childNodes.length);
  if (!isAlike) {
    live.replaceWith(wanted.cloneNode(true));
    return;
  }
  [...live.childNodes].forEach((child, at) => {
    update(child, old.childNodes.item(at), wanted.childNodes.item(at));
  });
}

addEventListener("message", ({ source, data }: MessageEvent<string>) => {
  if (source !== parent) return;
  const wanted = document.createElement("body");
  // eslint-disable-next-line no-restricted-properties -- the frame's policy lets none of it run
  wanted.innerHTML = data;
  update(document.body, shown, wanted);
  shown = wanted;
  if (data === "") scrollTo(0, 0);
});

// The report's script scrolls to a puzzle. Following the link would load the editor in the frame.
addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("a")) event.preventDefault();
});

// A dropped file would otherwise replace the page.
addEventListener("dragenter", () => parent.postMessage("drag", "*"));
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
