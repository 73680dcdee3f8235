// Opens what the fragment of the address names: `spec=`, `draft=`, `import=` or `new`.

import { Draft, listDrafts } from "../work/drafts";
import { fromFragment, specName } from "../work/link";
import type { Importer } from "./importing";
import { clearNotice, notify } from "./notice";
import type { Workspace } from "./workspace";

export async function openAddress(workspace: Workspace, importer: Importer): Promise<void> {
  const { hash } = location;
  const fields = new URLSearchParams(hash.slice(1));
  const [linked, imported] = [fields.get("spec"), fields.get("import")];
  const id = hash === "" ? listDrafts()[0]?.id : fields.get("draft");
  const openText = (text: string): void => workspace.open({ name: specName(""), text, files: {} });
  clearNotice();
  if (linked !== null) {
    const spec = await fromFragment(linked);
    if (location.hash !== hash) return;
    if (spec) workspace.open(spec);
    else {
      openText("");
      notify("This link is cut short or damaged. Ask for the whole of it.");
    }
  } else if (imported !== null) {
    if (!(await importer.convert(imported))) openText(imported);
  } else {
    const saved = id ? Draft.open(id) : null;
    if (saved) workspace.open(saved.spec, saved.draft);
    else openText(STARTER);
    workspace.showAddress();
    if (id && !saved) {
      notify("That spec is not saved in this browser. To send a spec to someone, use Share.");
    }
  }
}
