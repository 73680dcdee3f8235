// Runs in the sandboxed frame, beside the report's own script.

addEventListener("message", ({ source, data }: MessageEvent<{ body: string; isNew: boolean }>) => {
  if (source !== parent) return;
  // eslint-disable-next-line no-restricted-properties -- the frame's policy lets none of it run
  document.body.innerHTML = data.body;
  if (data.isNew) scrollTo(0, 0);
});

// The report's script scrolls to a puzzle. Following the link would load the editor in the frame.
addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("a")) event.preventDefault();
});

// A dropped file would otherwise replace the page.
addEventListener("dragenter", () => parent.postMessage("drag", "*"));
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
