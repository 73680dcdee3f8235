// Bundles the scripts and the style sheet.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { buildSync, transformSync } from "esbuild";
import type { Bytes } from "../src/core/parts";
import { STARTER } from "./examples";
import type { Assets } from "./html";
import { read, REPOSITORY, type Site } from "./site";

const BROWSERS = ["chrome114", "firefox125", "safari17"];

/** The packages whose code is in a bundle. */
const packages = new Set<string>();

function bundle(entry: string, constants: Record<string, unknown> = {}): string {
  const define = Object.entries(constants).map(([name, it]) => [name, JSON.stringify(it)] as const);
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: join(REPOSITORY, "playground"),
    entryPoints: [`src/${entry}`],
    define: Object.fromEntries(define),
    target: BROWSERS,
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const name = /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1];
    if (name) packages.add(name);
  }
  return outputFiles.map((file) => file.text).join("");
}

/** The report's page with an empty body, and the hash of its one script. */
function reportPage(): { page: string; hash: string } {
  const own = transformSync(read("src/report/html/page.js"), { minify: true }).code;
  const script = own + bundle("report/inside.ts");
  const hash = `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${hash}; style-src 'unsafe-inline'; img-src data:`;
  const page = `<!doctype html><html lang="en"><head><title>Answers</title>
<meta http-equiv="Content-Security-Policy" content="${policy}">
<style>${read("src/report/html/page.css")}${bundle("report/inside.css")}</style>
<script>${script}</script></head><body></body></html>`;
  return { page, hash };
}

export function addAssets(site: Site, core: { first: Bytes; rest: Bytes }): Assets {
  const [wasm, report] = [site.addAsset("first.wasm", core.first), reportPage()];
  const edit = bundle("edit.ts", {
    WASM_PATHS: { first: wasm, rest: site.addAsset("rest.wasm", core.rest) },
    WORKER_SCRIPT: bundle("core/worker.ts"),
    REPORT_PAGE: report.page,
    STARTER,
  });
  const licences = [...packages].sort().map((name) => {
    return `${name}\n\n${read(`playground/node_modules/${name}/LICENSE`)}`;
  });
  site.add("licences.txt", [`puz\n\n${read("LICENSE-MIT")}`, ...licences].join("\n\n"));
  return {
    wasm,
    frameScript: report.hash,
    icon: site.addAsset("icon.svg", read("playground/src/icon.svg")),
    style: site.addAsset("site.css", bundle("styles/site.css")),
    scripts: {
      edit: site.addAsset("edit.js", edit),
      gallery: site.addAsset("gallery.js", bundle("gallery.ts")),
      manual: site.addAsset("manual.js", bundle("manual.ts")),
    },
  };
}

/** Comes last, since it lists every other file. */
export function addServiceWorker(site: Site): void {
  const constants = { FILES: [...site.files.keys()], VERSION: site.version() };
  site.add("service-worker.js", bundle("offline/service-worker.ts", constants));
}
