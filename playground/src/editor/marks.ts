// What a run leaves in the editor: its diagnostics, and the answer after each `ask`.

import { setDiagnostics } from "@codemirror/lint";
import { Decoration, WidgetType, type EditorView } from "@codemirror/view";
import type { Outcome } from "../core/protocol";
import { element } from "../page/dom";
import { replaceableDecorations } from "./decorations";

const { field, replace } = replaceableDecorations();
export { field as hints };

class Hint extends WidgetType {
  constructor(private readonly label: string) {
    super();
  }

  override eq(other: Hint): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    return element("span", { className: "hint", ariaHidden: "true" }, this.label);
  }
}

/** The outcome must be that of the text in the editor. */
export function showMarks(view: EditorView, { findings, hints }: Outcome): void {
  const diagnostics = findings.map(({ from, to, severity, code, message }) => ({
    from,
    to,
    message,
    source: code,
    severity: ["error", "failure"].includes(severity) ? ("error" as const) : ("warning" as const),
  }));
  // One that had to be cut is better read in the report.
  const whole = hints.filter(({ label }) => !label.endsWith("…"));
  const widgets = whole.map(({ at, label }) =>
    Decoration.widget({ widget: new Hint(label), side: 1 }).range(at),
  );
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: replace.of(Decoration.set(widgets, true)),
  });
}
