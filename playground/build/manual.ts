// The README and `docs/` as pages, with a link to the editor under each example.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import GithubSlugger from "github-slugger";
import { Marked, type MarkedToken, type Tokens } from "marked";
import type { Instance } from "../src/core/instance";
import { example, filesNamed } from "./examples";
import { editorLink, escape, highlighted, rootOf, type Page } from "./html";
import { read, REPOSITORY, type Site } from "./site";

function below(folder: string): string[] {
  return readdirSync(join(REPOSITORY, folder), { withFileTypes: true })
    .flatMap((it) => (it.isDirectory() ? below(`${folder}/${it.name}`) : `${folder}/${it.name}`))
    .sort();
}

const SOURCES = ["README.md", "CHANGELOG.md", ...below("docs")];

function pathOf(source: string): string {
  return `manual/${source.replace(/^README/, "index").replace(/\.md$/, ".html")}`;
}

/** Where a link of a page leads on the site. Null for what only the repository has. */
async function destination(source: string, href: string): Promise<string | null> {
  if (/^(#|\w+:)/.test(href)) return href;
  const [file = "", fragment] = href.split("#");
  const target = posix.join(posix.dirname(source), file).replace(/\/$/, "");
  const root = rootOf(pathOf(source));
  if (SOURCES.includes(target)) return root + pathOf(target) + (fragment ? `#${fragment}` : "");
  if (SOURCES.some((it) => it.startsWith(`${target}/`)))
    return `${root}manual/${target}/index.html`;
  if (/^specs\/.*\.puz$/.test(target)) return editorLink(root, example(target));
  return /^specs(?!\/std)/.test(target) ? `${root}index.html` : null;
}

async function page(core: Instance, source: string, markdown: string): Promise<Page> {
  const path = pathOf(source);
  const [slugger, files] = [new GithubSlugger(), new Map<string, string>()];
  const links = new Map<object, string | null>();

  // A block marked `file=NAME` is a file that the page's later examples may read.
  const linkExample = async (token: Tokens.Code): Promise<void> => {
    const marks = token.lang?.split(",") ?? [];
    const [name, text] = [marks.find((it) => it.startsWith("file="))?.slice(5), `${token.text}\n`];
    const spec = { name: name ?? "example.puz", text, files: filesNamed(text, files) };
    if (name) files.set(name, text);
    if (marks[0] === "puz") links.set(token, await editorLink(rootOf(path), spec));
  };
  const marked = new Marked({
    async: true,
    async walkTokens(any) {
      const token = any as MarkedToken;
      if (token.type === "code") await linkExample(token);
      if (token.type === "link") links.set(token, await destination(source, token.href));
      if (token.type === "image") token.href = (await destination(source, token.href)) ?? "";
    },
    renderer: {
      heading({ tokens, depth }) {
        const id = slugger.slug(this.parser.parseInline(tokens, this.parser.textRenderer));
        return `<h${depth} id="${escape(id)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      link(token) {
        const [href, words] = [links.get(token), this.parser.parseInline(token.tokens)];
        return href ? `<a href="${escape(href)}">${words}</a>` : words;
      },
      code(token) {
        const href = links.get(token);
        if (!href) return `<pre>${escape(token.text)}</pre>\n`;
        const caption = `<figcaption><a href="${href}">Open in the editor</a></figcaption>`;
        return `<figure class="example"><pre>${highlighted(core, token.text)}</pre>${caption}</figure>\n`;
      },
    },
  });
  const body = `<main>${await marked.parse(markdown)}</main>`;
  return { path, title: `${titleOf(markdown)} · puz manual`, kind: "manual", body };
}

function titleOf(markdown: string): string {
  return /^# (.*)/m.exec(markdown)?.[1] ?? "";
}

/** A link to a folder leads to a list of its pages. */
function folderPage(folder: string, pages: string[]): string {
  const own = pages.filter((it) => posix.dirname(it) === folder);
  const title = posix.basename(folder).replace(/^./, (it) => it.toUpperCase());
  return `# ${title}\n\n${own.map((it) => `- [${titleOf(read(it))}](${posix.basename(it)})`).join("\n")}`;
}

export async function manual(site: Site, core: Instance): Promise<Page[]> {
  const pages = SOURCES.filter((it) => it.endsWith(".md"));
  for (const other of SOURCES.filter((it) => !pages.includes(it))) {
    site.add(pathOf(other), readFileSync(join(REPOSITORY, other)));
  }
  const folders = new Set(pages.map((it) => posix.dirname(it)).filter((it) => it !== "."));
  return Promise.all([
    ...pages.map((source) => page(core, source, read(source))),
    ...[...folders].map((it) => page(core, `${it}/index.md`, folderPage(it, pages))),
  ]);
}
