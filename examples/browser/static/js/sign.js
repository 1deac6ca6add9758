// Changing your team's sign. The editor covers only your own controls, so the table, a beat's
// countdown and the Suspect buttons stay in view and in reach.
/** @import * as jp from "jackpot" */
import { byId, dialogById, enable, make, shortcut, write } from "./dom.js";
import { TELL_KEYS } from "./keys.js";
import { tellButton, tellChip } from "./pieces.js";

/**
 * @param {jp.Observation} view
 * @param {(action: jp.PlayerAction) => Promise<string | null>} submit
 */
export function editSign({ seat, tells, rules }, submit) {
  /** @type {jp.Tell[]} */
  let sign = [];
  let sending = false;
  const editor = dialogById("sign-editor");
  const longest = rules.max_sign_length;
  const buttons = tells.map((tell, index) =>
    tellButton(tell, TELL_KEYS[index], () => setDraft([...sign, tell])),
  );
  const set = byId("set-sign");
  const undo = () => setDraft(sign.slice(0, -1));

  /** @param {jp.Tell[]} draft */
  function setDraft(draft) {
    sign = draft.slice(0, longest);
    const prompt = make("small", "", `Pick up to ${longest} tells, in order.`);
    byId("draft").replaceChildren(...(sign.length ? sign.map(tellChip) : [prompt]));
    write(byId("sign-refusal"), "");
    for (const button of buttons) enable(button, sign.length < longest);
    enable(set, sign.length > 0);
  }

  async function finish() {
    if (sending) return;
    sending = true;
    const action = /** @type {const} */ ({ type: "set_sign", seat, sign });
    const refusal = sign.length ? await submit(action) : "Pick a tell first.";
    sending = false;
    if (refusal) write(byId("sign-refusal"), refusal);
    else closeSignEditor();
  }

  byId("sign-tells").replaceChildren(...buttons);
  byId("undo-sign").onclick = undo;
  byId("cancel-sign").onclick = closeSignEditor;
  set.replaceChildren("Set the sign", shortcut(set, "K"));
  set.onclick = finish;
  // On the window, since a tap may have taken the focus out of the editor.
  onkeydown = (event) => {
    if (!editor.open || dialogById("help").open) return;
    const hasOwnEnter = document.activeElement?.matches("button:not(.tell):focus-visible, a");
    if (event.key === "Backspace") undo();
    else if (event.key === "Escape") closeSignEditor();
    else if (event.key !== "Enter" || hasOwnEnter) return;
    else if (!event.repeat) finish();
    event.preventDefault();
  };
  setDraft([]);
  editor.show();
  editor.focus();
  byId("cards").inert = byId("signals").inert = true;
}

export function closeSignEditor() {
  byId("cards").inert = byId("signals").inert = false;
  dialogById("sign-editor").close();
}
