// The first page: every example, by audience.

import type { Instance } from "../src/core/instance";
import type { Spec } from "../src/core/protocol";
import { examplesIn, LIMITS, namesIn } from "./examples";
import { editorLink, escape, highlighted, type Page } from "./html";
import type { Site } from "./site";

const AUDIENCES = [
  {
    id: "teachers",
    title: "For teachers",
    lead: "Answer keys that are checked, the textbook algorithms step by step, and handouts.",
    guide: ["guides/teachers", "The teachers' guide"],
    folders: ["lessons"],
  },
  {
    id: "students",
    title: "For students",
    lead: "Models to read and change: logic, sliding puzzles, state spaces and games.",
    guide: ["tutorial", "The tutorial"],
    folders: ["sliding", "logic", "spaces", "games"],
  },
  {
    id: "problemists",
    title: "For chess problemists",
    lead: "Every key and every cook, in direct mates, helpmates, selfmates and fairy chess.",
    guide: ["guides/problemists", "The problemists' guide"],
    folders: ["chess"],
  },
  {
    id: "authors",
    title: "For puzzle authors",
    lead: "Is there exactly one solution, and is each clue needed? The rules are built in.",
    guide: ["guides/authors", "The authors' guide"],
    folders: ["pencil"],
  },
] as const;
/** The library's rules, which are no puzzles. */
const LIBRARY = "std";
const LINES_IN_A_CARD = 10;

export const EXAMPLES = examplesIn(AUDIENCES.flatMap((it) => it.folders));

function picture(site: Site, core: Instance, spec: Spec): string {
  const svg = core.ask("preview", { spec, limits: LIMITS });
  if (svg !== null) {
    const path = site.addAsset(spec.name.replace(/puz$/, "svg"), svg);
    return `<img src="${path}" alt="" loading="lazy">`;
  }
  const lines = highlighted(core, spec.text.replace(/^(#.*\n|\n)+/, "")).split("\n");
  return `<pre aria-hidden="true">${lines.slice(0, LINES_IN_A_CARD).join("\n")}</pre>`;
}

async function card(site: Site, core: Instance, spec: Spec): Promise<string> {
  const title = spec.name
    .replace(/\.puz$/, "")
    .replaceAll("-", " ")
    .replace(/^./, (it) => it.toUpperCase());
  const comment = /^(#.*\n)+/m.exec(spec.text)?.[0].replace(/^# ?/gm, "") ?? "";
  const words = escape(comment.trim()).replace(/`(.+?)`/g, "$1");
  const link = await editorLink("", spec);
  return `<li><a href="${link}">${picture(site, core, spec)}<b>${title}</b> <small>${words}</small></a></li>`;
}

export async function gallery(site: Site, core: Instance): Promise<Page> {
  const placed: string[] = [LIBRARY, ...AUDIENCES.flatMap((it) => it.folders)];
  const stray = namesIn("specs").find((folder) => !placed.includes(folder));
  if (stray) throw new Error(`specs/${stray} is for no audience of the gallery`);
  let sections = "";
  for (const { id, title, lead, guide, folders } of AUDIENCES) {
    const cards = [];
    for (const spec of examplesIn(folders)) cards.push(await card(site, core, spec));
    sections += `<section id="${id}"><h2>${title}</h2>
<p>${lead} <a href="manual/docs/${guide[0]}.html">${guide[1]}</a> has more.</p>
<ul class="cards">${cards.join("\n")}</ul></section>`;
  }
  const body = `<main><h1>State a puzzle, and puz checks it</h1>
<p>Choose an example, change it, and see the answers as you type. It all runs in your browser, and nothing is sent anywhere.</p>
<p class="audiences">${AUDIENCES.map((it) => `<a href="#${it.id}">${it.title}</a>`).join("")}</p>
<form id="paste"><input id="pasted" required autocomplete="off" aria-label="A puzzle to make a spec of"
placeholder="A puzz.link address, a FEN or sudoku digits"><button>Make a spec of it</button></form>
<section id="yours" hidden><h2>Your specs</h2><p class="faint">Each spec that you change is saved here, in this browser only.</p><ul id="drafts"></ul></section>
${sections}<p><a href="licences.txt">Licences</a></p></main>`;
  return { path: "index.html", title: "puz playground", kind: "gallery", body };
}
