// What the editor does without the core.

import {
  acceptCompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

const indentation = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  // Where Enter was pressed, the line above is the part before the cursor.
  const isAtBreak = line.from === context.simulatedBreak;
  if (line.from === 0) return 0;
  const above = context.lineAt(isAtBreak ? line.from : line.from - 1, -1);
  if (above.text.trim() === "" && !isAtBreak) return null;
  const levels = Number(/[{[(]\s*$/.test(above.text)) - Number(/^\s*[}\])]/.test(line.text));
  return Math.max(0, context.lineIndent(above.from, -1) + levels * context.unit);
});

/** Takes the first offer if there are any. Otherwise Tab leaves the editor, as it must. */
function complete(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export const basics: Extension = [
  lineNumbers(),
  lintGutter(),
  history(),
  highlightSpecialChars(),
  bracketMatching(),
  indentOnInput(),
  indentation,
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "Spec" }),
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" }, indentOnInput: /^\s*\}$/ }]),
  keymap.of([{ key: "Tab", run: complete }, ...defaultKeymap, ...historyKeymap]),
  keymap.of([...searchKeymap, ...lintKeymap]),
];
