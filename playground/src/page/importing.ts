// What is pasted or dropped: a spec, a data file, or another program's puzzle.

import { undo } from "@codemirror/commands";
import type { Assistant } from "../core/assistant";
import type { Imported } from "../core/protocol";
import { decode } from "../work/decode";
import { specName } from "../work/link";
import { byId, element, onClick } from "./dom";
import { clearNotice, notify } from "./notice";
import type { Workspace } from "./workspace";

const MOST_REMARKS = 3;

export class Importer {
  constructor(
    private readonly workspace: Workspace,
    private readonly assistant: Assistant,
  ) {
    workspace.view.dom.addEventListener("paste", ({ clipboardData }) => {
      void this.offerPasted(clipboardData?.getData("text/plain") ?? "");
    });
    const picker = byId("picker", HTMLInputElement);
    onClick("add-file", () => picker.click());
    picker.addEventListener("change", () => {
      void this.add([...(picker.files ?? [])]);
      picker.value = "";
    });
    this.acceptDrops();
  }

  /** Covers the page, since the frame of answers would keep a drop to itself. */
  showDropZone(isShown: boolean): void {
    byId("drop-zone", HTMLElement).hidden = !isShown;
  }

  /** Opens the text as a spec at once. False if it holds no puzzle. */
  async convert(text: string): Promise<boolean> {
    const made = await this.assistant.ask("import", { name: "pasted", text });
    if (!made?.puzzles) {
      notify(`That holds no puzzle that puz can read. ${remarks(made)}`);
      return false;
    }
    this.workspace.open({ name: specName(made.format), text: made.text, files: {} });
    if (made.remarks.length > 0) notify(remarks(made));
    return true;
  }

  private acceptDrops(): void {
    const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
    const zone = byId("drop-zone", HTMLElement);
    for (const type of ["dragleave", "pointermove"]) {
      zone.addEventListener(type, () => this.showDropZone(false));
    }
    addEventListener("dragover", (event) => {
      this.showDropZone(hasFiles(event));
      if (hasFiles(event)) event.preventDefault();
    });
    const drop = (event: DragEvent): void => {
      this.showDropZone(false);
      if (!hasFiles(event)) return;
      // The editor would insert the file's text.
      event.preventDefault();
      event.stopPropagation();
      void this.add([...(event.dataTransfer?.files ?? [])]);
    };
    addEventListener("drop", drop, { capture: true });
  }

  private async offerPasted(text: string): Promise<void> {
    const { view } = this.workspace;
    const pasted = view.state.doc;
    const made = await this.assistant.ask("import", { name: "pasted", text });
    this.offer("What you pasted", made?.format ?? "", made, () => {
      if (view.state.doc === pasted) undo(view);
    });
  }

  private offer(what: string, name: string, made: Imported | null, before?: () => void): void {
    if (!made) return;
    if (made.puzzles === 0) {
      if (before && made.remarks.length > 0) notify(`${what} makes no spec. ${remarks(made)}`);
      return;
    }
    const onclick = (): void => {
      before?.();
      clearNotice();
      this.workspace.create({ name: specName(name), text: made.text, files: {} });
      if (made.remarks.length > 0) notify(remarks(made));
    };
    const puzzles = made.puzzles === 1 ? "a puzzle" : `${made.puzzles} puzzles`;
    const button = element("button", { onclick, className: "main" }, "Make a spec of it");
    notify(`${what} holds ${puzzles} (${made.format}).`, button);
  }

  private async add(dropped: File[]): Promise<void> {
    const [read, faults] = [new Map<string, string>(), [] as string[]];
    for (const file of dropped) {
      const decoded = await decode(file);
      if ("text" in decoded) read.set(file.name, decoded.text);
      else faults.push(`${file.name}: ${decoded.fault}.`);
    }
    // A spec is opened, unless the open one or another of these imports it.
    const texts = [this.workspace.spec.text, ...read.values()];
    const isImported = (name: string): boolean =>
      texts.some((text) => ['"', '"./'].some((it) => text.includes(`import ${it}${name}"`)));
    const main = [...read].find(([name]) => /\.puz$/i.test(name) && !isImported(name));
    if (main) {
      read.delete(main[0]);
      const files = Object.fromEntries(read);
      this.workspace.create({ name: specName(main[0]), text: main[1], files });
    } else if (read.size > 0) {
      this.workspace.change({
        files: { ...this.workspace.spec.files, ...Object.fromEntries(read) },
      });
    }
    const [only] = read;
    if (faults.length > 0) notify(faults.join(" "));
    else if (only && !main && read.size === 1) {
      const [name, text] = only;
      const made = await this.assistant.ask("import", { name, text });
      this.offer(name, name.replace(/\.\w+$/, ""), made);
    }
  }
}

function remarks(made: Imported | null): string {
  const all = (made?.remarks ?? []).map((it) => `${it.charAt(0).toUpperCase()}${it.slice(1)}.`);
  const more = all.length > MOST_REMARKS ? [`And ${all.length - MOST_REMARKS} more.`] : [];
  return [...all.slice(0, MOST_REMARKS), ...more].join(" ");
}
