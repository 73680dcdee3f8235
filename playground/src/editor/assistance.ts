// Completion, hover and formatting, as the language server gives them.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { activateHover, hoverTooltip, keymap, type EditorView } from "@codemirror/view";
import { Lexer, type MarkedToken } from "marked";
import type { Assistant } from "../core/assistant";
import type { Spec } from "../core/protocol";
import { element } from "../page/dom";

const LAST_WORD = /[\p{L}_][\p{L}\p{N}_]*$/u;
const WHOLE_WORD = /^[\p{L}\p{N}_]*$/u;

export function assistance(assistant: Assistant, spec: () => Spec): Extension {
  const complete: CompletionSource = async (context) => {
    const typed = LAST_WORD.exec(context.matchBefore(/.*/)?.text ?? "");
    if (!typed && !context.explicit && !context.matchBefore(/[^\d.]\./)) return null;
    const offers = await assistant.ask("complete", { spec: spec(), offset: context.pos });
    const options = (offers ?? []).map(({ label, icon, markdown }) => ({
      label,
      type: icon,
      info: markdown === null ? undefined : () => explanation(markdown),
    }));
    return { from: context.pos - (typed?.[0].length ?? 0), options, validFor: WHOLE_WORD };
  };
  const hover = hoverTooltip(
    async (_, offset) => {
      const found = await assistant.ask("hover", { spec: spec(), offset });
      if (!found) return null;
      return {
        pos: found.from,
        end: found.to,
        create: () => ({ dom: explanation(found.markdown) }),
      };
    },
    { hideOnChange: true },
  );
  const explain = (view: EditorView): boolean => {
    activateHover(view, view.state.selection.main.head, -1, { until: (it) => !!it.selection });
    return true;
  };
  return [
    // Enter at the end of a line must not take an offer that the user did not choose.
    autocompletion({ override: [complete], selectOnOpen: false }),
    hover,
    keymap.of([{ key: "Mod-i", run: explain }]),
  ];
}

/** False if the text does not parse. */
export async function format(view: EditorView, assistant: Assistant): Promise<boolean> {
  const { doc } = view.state;
  const old = doc.toString();
  const text = await assistant.ask("format", { text: old });
  if (text === null) return false;
  if (view.state.doc !== doc || text === old) return true;
  const line = doc.lineAt(view.state.selection.main.head).number;
  const formatted = view.state.toText(text);
  view.dispatch({
    changes: { from: 0, to: doc.length, insert: formatted },
    selection: { anchor: formatted.line(Math.min(line, formatted.lines)).to },
  });
  return true;
}

/** Markdown as elements. It may quote the spec, so no part of it is read as HTML. */
function explanation(markdown: string): HTMLElement {
  const node = (token: MarkedToken): Node | string => {
    if (token.type === "code") return element("pre", {}, token.text);
    if (token.type === "codespan") return element("code", {}, token.text);
    if (token.type === "hr") return element("hr", {});
    if (token.type === "paragraph") return element("p", {}, ...nodes(token.tokens));
    return token.type === "space" ? "" : token.raw;
  };
  const nodes = (tokens: object[]): (Node | string)[] => (tokens as MarkedToken[]).map(node);
  return element("div", { className: "explanation" }, ...nodes(Lexer.lex(markdown)));
}
