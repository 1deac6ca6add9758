// Start the home page, or a table's page.
import { byId } from "./dom.js";
import { showHome } from "./home.js";
import { showRoom } from "./room.js";

const rules = /** @type {HTMLTemplateElement} */ (byId("rules"));
for (const id of ["home-rules", "lobby-rules", "help-rules"]) {
  byId(id).append(rules.content.cloneNode(true));
}

if (location.pathname === "/") showHome();
else showRoom();
