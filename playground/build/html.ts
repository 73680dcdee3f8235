// What the pages have in common.

import type { Instance } from "../src/core/instance";
import type { Spec } from "../src/core/protocol";
import { toFragment } from "../src/work/link";

export interface Page {
  path: string;
  title: string;
  kind: "gallery" | "edit" | "manual";
  body: string;
}

export interface Assets {
  style: string;
  scripts: Record<Page["kind"], string>;
  wasm: string;
  icon: string;
  /** The hash of the report frame's script. The frame inherits the page's policy. */
  frameScript: string;
}

export function escape(text: string): string {
  return text.replace(/[&<>"]/g, (it) => `&#${it.charCodeAt(0)};`);
}

/** The way from a page to the top of the site, which may be served from any folder. */
export function rootOf(path: string): string {
  return "../".repeat(path.split("/").length - 1);
}

export async function editorLink(root: string, spec: Spec): Promise<string> {
  const fragment = await toFragment(spec);
  if (fragment === null) throw new Error(`${spec.name} is too large for a link`);
  return `${root}edit.html#${fragment}`;
}

export function highlighted(core: Instance, text: string): string {
  let [html, done] = ["", 0];
  for (const [from, to, kind] of core.ask("highlight", { text })) {
    html += `${escape(text.slice(done, from))}<span class="${kind}">${escape(text.slice(from, to))}</span>`;
    done = to;
  }
  return html + escape(text.slice(done));
}

export function layOut({ path, title, kind, body }: Page, assets: Assets): string {
  const root = rootOf(path);
  const policy = [
    "default-src 'none'",
    `script-src 'self' 'wasm-unsafe-eval' ${assets.frameScript}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "worker-src 'self' blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const preload = `<link rel="preload" href="${assets.wasm}" as="fetch" crossorigin>`;
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="referrer" content="no-referrer">
<title>${escape(title)}</title>
<link rel="icon" href="${root}${assets.icon}">
<link rel="stylesheet" href="${root}${assets.style}">${kind === "edit" ? preload : ""}
<script type="module" src="${root}${assets.scripts[kind]}"></script></head>
<body class="${kind}" data-root="${root}"><nav aria-label="Site">
<a href="${root}index.html">puz</a>
<a href="${root}index.html">Examples</a>
<a href="${root}index.html#yours">Saved</a>
<a href="${root}edit.html#new">New</a>
<a href="${root}manual/index.html">Manual</a></nav>
${body}</body></html>
`;
}
