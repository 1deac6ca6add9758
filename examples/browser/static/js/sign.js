// Changing your team's sign. The editor takes the place of the tells alone, so the table, your hand
// and every countdown stay in view and in reach.
/** @import * as jp from "jackpot" */
import { byId, dialogById, enable, make, toast } from "./dom.js";
import { TELL_KEYS } from "./keys.js";
import { submit } from "./moves.js";
import { tellButton, tellChip } from "./pieces.js";
import { isBounce } from "./taps.js";

/** @param {jp.Observation} view */
export function editSign({ seat, tells, rules }) {
  /** @type {jp.Tell[]} */
  let sign = [];
  let sending = false;
  const editor = dialogById("sign-editor");
  const longest = rules.max_sign_length;
  const buttons = tells.map((tell, index) =>
    tellButton(tell, TELL_KEYS[index], (event) => {
      if (!isBounce(["draft", tell])) setDraft([...sign, tell]);
      // Enter works the button that has the focus, so only one reached with Tab keeps it.
      if (event.detail || !event.isTrusted) editor.focus();
    }),
  );
  const undo = () => setDraft(sign.slice(0, -1));

  /** @param {jp.Tell[]} draft */
  function setDraft(draft) {
    sign = draft.slice(0, longest);
    const prompt = make("small", "", `New sign: pick up to ${longest}.`);
    byId("draft").replaceChildren(...(sign.length ? sign.map(tellChip) : [prompt]));
    for (const button of buttons) enable(button, sign.length < longest);
    enable(byId("set-sign"), sign.length > 0);
  }

  async function finish() {
    if (sending) return;
    sending = true;
    const refusal = sign.length
      ? await submit({ type: "set_sign", seat, sign })
      : "Pick a tell first.";
    sending = false;
    if (refusal) toast(refusal);
    else closeSignEditor();
  }

  byId("sign-tells").replaceChildren(...buttons);
  byId("undo-sign").onclick = (event) => {
    if (!isBounce("undo")) undo();
    if (event.detail) editor.focus();
  };
  byId("cancel-sign").onclick = closeSignEditor;
  byId("set-sign").onclick = finish;
  // On the window, since a tap may have taken the focus out of the editor.
  onkeydown = (event) => {
    if (!editor.open || dialogById("help").open) return;
    if (event.key === "Backspace") undo();
    else if (event.key === "Escape") closeSignEditor();
    else if (event.key !== "Enter" || document.activeElement?.matches("button, a")) return;
    else if (!event.repeat) finish();
    event.preventDefault();
  };
  setDraft([]);
  byId("firing").hidden = true;
  editor.show();
  editor.focus();
}

export function closeSignEditor() {
  if (!dialogById("sign-editor").open) return;
  dialogById("sign-editor").close();
  byId("firing").hidden = false;
  // A dialog gives the focus back to the last button pressed, which another Enter would press.
  byId("sign").focus({ preventScroll: true });
}
