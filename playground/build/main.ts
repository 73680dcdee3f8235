// Builds the site in `dist/`. `--dev` is quick to build and slow to run.

import { parseArgs } from "node:util";
import { LIMITS, STARTER } from "./examples";
import { EXAMPLES, gallery } from "./gallery";
import { layOut, type Page } from "./html";
import { manual } from "./manual";
import { addAssets, addServiceWorker } from "./scripts";
import { read, Site } from "./site";
import { split, tracing } from "./split";
import { compileCore } from "./wasm";

const flag = { type: "boolean", default: false } as const;
const { dev, serve } = parseArgs({ options: { dev: flag, serve: flag } }).values;

const wasm = compileCore(dev ? "playground-dev" : "playground");
const core = await tracing(wasm);
const site = new Site();
const body = read("playground/src/edit.html");
const editor: Page = { path: "edit.html", title: "puz", kind: "edit", body };
const pages = [editor, await gallery(site, core), ...(await manual(site, core))];
// What these call goes in the first part of the WebAssembly.
for (const spec of dev ? [] : [...EXAMPLES, { name: "untitled.puz", text: STARTER, files: {} }]) {
  core.ask("highlight", spec);
  core.ask("run", { spec, limits: LIMITS });
}
const assets = addAssets(site, split(wasm, core));
for (const page of pages) site.add(page.path, layOut(page, assets));
addServiceWorker(site);
site.write(!dev);
console.log(`Wrote ${site.files.size} files to playground/dist.`);
if (serve) await import("./serve");
