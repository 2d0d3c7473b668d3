// Every word and habit: searching, switching, renaming and removing.

import { get, post } from "./api.js";
import { byId, element, icon } from "./dom.js";
import { label, say } from "./language.js";
import { teach } from "./lesson.js";
import { attempt, notify, reportFailure, success, warning } from "./notes.js";
import { askForText, confirmed } from "./question.js";
import { takeButton } from "./replay.js";
import { whenShown } from "./tabs.js";

const TYPING_PAUSE_MS = 200;
const MOST_TAKES_SHOWN = 60;
const search = byId("search");
const list = byId("sign-list");
let everySign = [];
let newestSearch = 0;
let typing;

export async function showVocabulary() {
  everySign = await get("/signs");
  showCount();
  await showMatches();
}

function showCount() {
  say(byId("sign-count"), "signCount", { count: everySign.filter((sign) => sign.state === "enabled").length });
}

async function showMatches() {
  const turn = ++newestSearch;
  // The agent knows which spellings are the same word.
  const found = search.value.trim() ? await post("/signs/search", { text: search.value }) : everySign;
  if (turn !== newestSearch) return;
  if (list.contains(document.activeElement)) search.focus();
  list.replaceChildren(...found.map(signRow));
  say(byId("search-result"), found.length ? "searchFound" : "searchEmpty", { count: found.length });
}

function describe(target, { state, signers, takes }) {
  if (state === "ignored" || state === "replaced") return say(target, `about_${state}`);
  return say(target, takes ? "about_taught" : signers === 1 ? "about_oneSigner" : "about_shipped", { signers, takes });
}

function signRow(sign) {
  const detail = describe(element("span", { className: "quiet" }), sign);
  const words = element("span", {}, element("span", { className: "word" }, sign.word), detail);
  const button = (key, action) => {
    const made = element("button", { className: "small", onclick: () => attempt(() => action(sign)) });
    return label(say(made, key), `${key}Word`, sign);
  };
  const entry =
    sign.state === "ignored"
      ? element("span", { className: "entry" }, icon("cross"), words)
      : element("label", { className: "entry" }, switchBox(sign, detail), words);
  const actions = sign.takes
    ? [button("replay", showTakes), button("rename", rename), button("remove", remove)]
    : [button("teach", ({ word }) => teach({ word }))];
  return element("li", {}, entry, element("span", { className: "row" }, ...actions));
}

/** Changes its own row only, so that the list does not reorder under the pointer. */
function switchBox(sign, detail) {
  const box = element("input", { type: "checkbox", checked: sign.state !== "disabled" });
  box.addEventListener("change", async () => {
    await attempt(async () => {
      Object.assign(sign, await post("/signs/switch", { word: sign.word, enabled: box.checked }));
      if (sign.state === "replaced") notify(warning("stillReplaced", sign));
      everySign = await get("/signs");
    });
    box.checked = sign.state !== "disabled";
    describe(detail, sign);
    showCount();
  });
  return box;
}

async function rename({ word }) {
  const to = (await askForText("renameQuestion", { word }, "rename", word))?.trim();
  if (!to || to === word) return;
  const merge = everySign.some((sign) => sign.takes && sign.word === to);
  if (merge && !(await confirmed("mergeQuestion", { word, to }, "merge"))) return;
  const renamed = await post("/signs/rename", { word, to, merge });
  await showVocabulary();
  notify(success("renamed", renamed));
}

async function remove({ word }) {
  if (!(await confirmed("removeQuestion", { word }, "remove"))) return;
  await post("/signs/remove", { word });
  await showVocabulary();
  notify(success("removed", { word }));
}

async function showTakes({ word, takes }) {
  const takeSlot = async (_, index) => {
    const number = index + 1;
    const { frames } = await post("/signs/replay", { word, take: number });
    const drop = element("button", { className: "small danger", onclick: () => attempt(() => removeTake(word, number)) });
    return element("li", {}, takeButton(number, frames), label(say(drop, "remove"), "removeTake", { number }));
  };
  const slots = await Promise.all(Array.from({ length: Math.min(takes, MOST_TAKES_SHOWN) }, takeSlot));
  byId("stored-word").textContent = word;
  byId("stored-takes").replaceChildren(...slots);
  byId("stored").showModal();
}

async function removeTake(word, number) {
  if (!(await confirmed("removeTakeQuestion", { word, number }, "remove"))) return;
  byId("stored").close();
  await post("/signs/remove", { word, take: number });
  await showVocabulary();
  notify(success("takeRemoved", { word, number }));
}

whenShown("signs", () => reportFailure(showVocabulary));
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => attempt(showMatches), TYPING_PAUSE_MS);
});
