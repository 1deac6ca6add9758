// Start the home page, or a table's page.
import { byId } from "./dom.js";
import { showHome } from "./home.js";
import { notify } from "./link.js";
import { showRoom } from "./room.js";
import { guardTaps } from "./taps.js";

const rules = /** @type {HTMLTemplateElement} */ (byId("rules"));
for (const id of ["home-rules", "lobby-rules", "help-rules"]) {
  byId(id).append(rules.content.cloneNode(true));
}
guardTaps();
// The home page becomes the table's without loading, so going back has to load it again.
addEventListener("popstate", () => location.reload());

if (location.pathname === "/") showHome();
else if (/^\/tables\/[^/]+$/.test(location.pathname)) showRoom();
else if (location.pathname.includes("/games/"))
  notify("There is no finished game at this link.", true);
else notify("There is no table at this link.", true);
