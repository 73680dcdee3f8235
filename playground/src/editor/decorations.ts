import { StateEffect, StateField, type StateEffectType } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

/** Decorations that come from a worker. They move with the text until the next ones arrive. */
export function replaceableDecorations(): {
  field: StateField<DecorationSet>;
  replace: StateEffectType<DecorationSet>;
} {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, changes }) =>
      effects.find((it) => it.is(replace))?.value ?? old.map(changes),
    provide: (it) => EditorView.decorations.from(it),
  });
  return { field, replace };
}
