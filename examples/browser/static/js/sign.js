// The dialog that changes your team's sign.
/** @import * as jp from "jackpot" */
import { byId, dialogById, enable, make, shortcut } from "./dom.js";
import { TELL_KEYS } from "./keys.js";
import { tellButton, tellChip } from "./pieces.js";

/**
 * @param {jp.Observation} view
 * @param {(action: jp.PlayerAction) => void} act
 */
export function editSign({ seat, tells, rules }, act) {
  /** @type {jp.Tell[]} */
  let sign = [];
  const longest = rules.max_sign_length;
  const buttons = tells.map((tell, index) =>
    tellButton(tell, TELL_KEYS[index], () => setDraft([...sign, tell])),
  );
  const set = byId("set-sign");

  /** @param {jp.Tell[]} draft */
  function setDraft(draft) {
    sign = draft.slice(0, longest);
    const prompt = make("small", "", `Pick up to ${longest} tells, in order.`);
    byId("draft").replaceChildren(...(sign.length ? sign.map(tellChip) : [prompt]));
    for (const button of buttons) enable(button, sign.length < longest);
    enable(set, sign.length > 0);
  }

  byId("sign-tells").replaceChildren(...buttons);
  byId("undo-sign").onclick = () => setDraft(sign.slice(0, -1));
  set.replaceChildren("Set the sign", shortcut(set, "K"));
  set.onclick = () => act({ type: "set_sign", seat, sign });
  setDraft([]);
  dialogById("sign-editor").showModal();
}
