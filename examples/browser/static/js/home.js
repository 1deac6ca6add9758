// The form that opens a table.
/** @import { Options } from "../protocol" */
import { byId, inputById, toast } from "./dom.js";
import { arriveAsHost, rememberName, rememberedName } from "./lobby.js";
import { cardFace } from "./pieces.js";

export function showHome() {
  const form = /** @type {HTMLFormElement} */ (byId("open"));
  const name = inputById("home-name");
  name.value = rememberedName();
  byId("fan").append(cardFace("JH"), cardFace("QH"), cardFace("KH"), cardFace("AH"));
  byId("home").hidden = false;

  form.onsubmit = async (event) => {
    event.preventDefault();
    const fields = new FormData(form);
    /** @type {Options} */
    const options = {
      players: Number(fields.get("players")),
      bots: String(fields.get("bots")),
      in_the_room: fields.has("in_the_room"),
    };
    rememberName(name.value);
    try {
      const response = await fetch("/tables", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(options),
      });
      const answer = await response.json();
      if (!response.ok) return toast(answer.message);
      arriveAsHost(answer.path, event.submitter?.getAttribute("value") !== "invite");
    } catch {
      toast("The server does not answer.");
    }
  };
}
