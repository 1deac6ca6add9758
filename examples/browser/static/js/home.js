// The form that opens a table.
/** @import { Options } from "../protocol" */
import { byId, inputById, toast, write } from "./dom.js";
import { rememberedName } from "./memory.js";
import { cardFace } from "./pieces.js";
import { showRoom } from "./room.js";

const PATIENCE_MS = 10_000;

export function showHome() {
  const form = /** @type {HTMLFormElement} */ (byId("open"));
  const name = inputById("home-name");
  name.value = rememberedName();
  byId("fan").append(cardFace("JH"), cardFace("QH"), cardFace("KH"), cardFace("AH"));
  const level = inputById("level");
  const showLevel = () => write(byId("level-shown"), level.value);
  level.oninput = showLevel;
  showLevel();
  byId("home").hidden = false;

  let opening = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (opening) return;
    opening = true;
    const path = await openTable(new FormData(form));
    if (!path) return void (opening = false);
    history.pushState(history.state, "", path);
    byId("home").hidden = true;
    showRoom({ name: name.value, start: event.submitter?.getAttribute("value") !== "invite" });
  };
}

/**
 * The new table's path, unless it is refused.
 * @param {FormData} fields
 * @returns {Promise<string | void>}
 */
async function openTable(fields) {
  const signChanges = fields.get("sign_changes_per_round");
  /** @type {Options} */
  const options = {
    players: Number(fields.get("players")),
    bots: `level${fields.get("level")}`,
    in_the_room: fields.has("in_the_room"),
    word: String(fields.get("word")).trim() || inputById("word").placeholder,
    sign_changes_per_round: signChanges ? Number(signChanges) : null,
  };
  try {
    const response = await fetch("/tables", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(options),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const answer = await response.json();
    return response.ok ? answer.path : toast(answer.message);
  } catch {
    toast("The server does not answer.");
  }
}
