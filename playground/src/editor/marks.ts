// What a run leaves in the editor: its diagnostics, and the answer after each `ask`.

import { setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView } from "@codemirror/view";
import type { Outcome } from "../core/protocol";
import { replaceableDecorations } from "./decorations";

const { field, replace } = replaceableDecorations();
export { field as hints };

/** The style sheet draws a hint. As an element, a browser could copy it into the text. */
function hintLines(doc: Text, hints: Outcome["hints"]): DecorationSet {
  const lines = new Map<number, string[]>();
  // One that had to be cut is better read in the report.
  for (const { at, label } of hints.filter((it) => !it.label.endsWith("…"))) {
    const { from } = doc.lineAt(at);
    lines.set(from, [...(lines.get(from) ?? []), label]);
  }
  const marks = [...lines].map(([from, labels]) =>
    Decoration.line({ attributes: { "data-hint": labels.join(", ") } }).range(from),
  );
  return Decoration.set(marks, true);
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
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: replace.of(hintLines(view.state.doc, hints)),
  });
}
