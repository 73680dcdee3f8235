// The spec that is open: its editor, its name, its files, and where it is saved.

import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Assistant } from "../core/assistant";
import type { Spec } from "../core/protocol";
import { assistance } from "../editor/assistance";
import { basics } from "../editor/basics";
import { highlighting } from "../editor/highlighting";
import { hints } from "../editor/marks";
import { Draft } from "../work/drafts";
import { specName } from "../work/link";
import { byId, element } from "./dom";

export type Change = "opened" | "typed" | "other";

const UNSAVED = {
  text: "This browser cannot save your spec. Download it before you leave.",
  files: "The files are too large for this browser to save. Add them again after a reload.",
};

export class Workspace {
  /** Nothing can be typed until a spec is open, which would replace it. */
  readonly view = new EditorView({
    parent: byId("editor", HTMLElement),
    extensions: EditorView.editable.of(false),
  });
  onChange: (change: Change) => void = () => undefined;
  spec: Spec = { name: specName(""), text: "", files: {} };
  private draft = new Draft();
  private readonly name = byId("name", HTMLInputElement);
  private readonly extensions: Extension;

  constructor(assistant: Assistant) {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) this.change({ text: state.doc.toString() }, "typed");
    });
    const assisted = assistance(assistant, () => this.spec);
    this.extensions = [assisted, basics, highlighting(assistant), hints, listener];
    this.name.addEventListener("change", () => this.change({ name: specName(this.name.value) }));
    addEventListener("beforeunload", (event) => {
      if (this.draft.unsaved) event.preventDefault();
    });
  }

  /** Whether another spec may take this one's place. It is saved already, unless that failed. */
  mayLeave(): boolean {
    return !this.draft.unsaved || confirm(`${this.spec.name} is not saved. Leave it anyway?`);
  }

  /** A link or an example is not saved until it is changed. */
  open(spec: Spec, draft = new Draft()): void {
    this.view.setState(EditorState.create({ doc: spec.text, extensions: this.extensions }));
    // The editor has its own line ends, and offsets count those.
    [this.spec, this.draft] = [{ ...spec, text: this.view.state.doc.toString() }, draft];
    this.showDetails();
    this.onChange("opened");
  }

  /** Opens a spec that no address holds, as a new draft. Back leads to the one before. */
  create(spec: Spec): void {
    if (!this.mayLeave()) return;
    history.pushState(null, "", "#new");
    this.open(spec);
    this.save();
  }

  change(part: Partial<Spec>, change: Change = "other"): void {
    this.spec = { ...this.spec, ...part };
    this.save();
    if (change !== "typed") this.showDetails();
    this.onChange(change);
  }

  /** Makes the address lead to the saved draft, so that a reload opens it. */
  showAddress(): void {
    const fragment = this.draft.id && `#draft=${this.draft.id}`;
    if (fragment && location.hash !== fragment) history.replaceState(null, "", fragment);
  }

  private save(): void {
    this.draft.save(this.spec);
    this.showAddress();
    this.showUnsaved();
  }

  private showUnsaved(): void {
    const warning = this.draft.unsaved ? UNSAVED[this.draft.unsaved] : "";
    const line = byId("unsaved", HTMLElement);
    if (line.textContent !== warning) line.textContent = warning;
  }

  private showDetails(): void {
    this.name.value = this.spec.name;
    document.title = `${this.spec.name} · puz`;
    this.showUnsaved();
    const items = Object.keys(this.spec.files).map((name) => {
      const onclick = (): void => {
        const others = Object.entries(this.spec.files).filter(([other]) => other !== name);
        this.change({ files: Object.fromEntries(others) });
        this.view.focus();
      };
      const remove = element("button", { ariaLabel: `Remove ${name}`, onclick }, "×");
      return element("li", {}, element("code", {}, name), remove);
    });
    byId("files", HTMLElement).replaceChildren(...items);
  }
}
