// Colours, from the core's own parser.

import type { Extension } from "@codemirror/state";
import { Decoration, ViewPlugin } from "@codemirror/view";
import type { Assistant } from "../core/assistant";
import { replaceableDecorations } from "./decorations";

/** Past this, making the decorations would hold up the typing. */
const LONGEST_TEXT = 300_000;

const { field, replace } = replaceableDecorations();

export function highlighting(assistant: Assistant): Extension {
  const plugin = ViewPlugin.define((view) => {
    let isBusy = false;
    const refresh = async (): Promise<void> => {
      const { doc } = view.state;
      if (isBusy || doc.length > LONGEST_TEXT) return;
      isBusy = true;
      const stretches = (await assistant.ask("highlight", { text: doc.toString() })) ?? [];
      isBusy = false;
      if (view.state.doc !== doc) return refresh();
      const marks = stretches.map(([from, to, kind]) =>
        Decoration.mark({ class: kind }).range(from, to),
      );
      view.dispatch({ effects: replace.of(Decoration.set(marks, true)) });
    };
    void refresh();
    return {
      update({ docChanged }) {
        if (docChanged) void refresh();
      },
    };
  });
  return [field, plugin];
}
