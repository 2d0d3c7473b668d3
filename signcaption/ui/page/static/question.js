// The dialog that asks before anything is lost, or asks for a word.

import { byId } from "./dom.js";
import { say } from "./language.js";

const dialog = byId("question");
const answer = byId("question-answer");

byId("question-no").addEventListener("click", () => dialog.close());

/** Resolves to whether the user pressed the button with the message `action`. */
export function confirmed(key, values, action) {
  answer.hidden = answer.disabled = true;
  return open(key, values, action);
}

/** Resolves to the text, or to null if the user cancelled. */
export async function askForText(key, values, action, suggestion) {
  answer.hidden = answer.disabled = false;
  answer.value = suggestion;
  const closed = open(key, values, action);
  answer.select();
  return (await closed) ? answer.value : null;
}

function open(key, values, action) {
  say(byId("question-text"), key, values);
  say(byId("question-yes"), action);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
