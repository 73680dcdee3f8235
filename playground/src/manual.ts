// A page of the manual.

import { keepOffline } from "./page/offline";

addEventListener("load", () => keepOffline(document.body.dataset.root ?? ""));
