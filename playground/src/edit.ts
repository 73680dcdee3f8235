// The editor's page.

import { Assistant } from "./core/assistant";
import { Modules } from "./core/modules";
import type { Download } from "./core/protocol";
import { format } from "./editor/assistance";
import { openAddress } from "./page/address";
import { Answers } from "./page/answers";
import { byId, onClick } from "./page/dom";
import { download, saveFile, share, withdrawLink } from "./page/exporting";
import { Importer } from "./page/importing";
import { notify } from "./page/notice";
import { keepOffline } from "./page/offline";
import { Workspace } from "./page/workspace";

const modules = new Modules();
const assistant = new Assistant(modules);
const workspace = new Workspace(assistant);
const answers = new Answers(modules, workspace);
const importer = new Importer(workspace, assistant);

workspace.onChange = (change) => {
  withdrawLink();
  answers.run(change);
};
answers.frame.onDrag = () => importer.showDropZone(true);
// The rest of the site is fetched after the first answer, or once a search proves long.
answers.onUnderWay = () => {
  answers.onUnderWay = () => undefined;
  void modules
    .loadWhole()
    .catch(() => undefined)
    .then(() => keepOffline(""));
};

async function formatSpec(): Promise<void> {
  if (!(await format(workspace.view, assistant))) notify("Mend the syntax errors first.");
}

function saveSpec(): void {
  saveFile(workspace.spec.name, workspace.spec.text);
}

onClick("format", formatSpec);
onClick("share", () => share(workspace.spec));

const menu = byId("downloads", HTMLElement);
for (const button of menu.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    menu.hidePopover();
    if (button.value === "spec") saveSpec();
    else void download(button.value as Download, workspace.spec, answers);
  });
}

function shortcut({
  key,
  code,
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
}: KeyboardEvent): (() => unknown) | null {
  const isCommand = (ctrlKey || metaKey) && !altKey && !shiftKey;
  if (isCommand && key === "Enter") return () => answers.run("other");
  if (isCommand && key === ".") return () => answers.runner.stop();
  if (isCommand && key === "s") return saveSpec;
  return altKey && shiftKey && !ctrlKey && code === "KeyF" ? formatSpec : null;
}

addEventListener(
  "keydown",
  (event) => {
    const action = shortcut(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  },
  { capture: true },
);

addEventListener("hashchange", ({ oldURL }) => {
  if (workspace.mayLeave()) void openAddress(workspace, importer);
  else history.replaceState(null, "", oldURL);
});
void openAddress(workspace, importer);
