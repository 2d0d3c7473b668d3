// The agent's state, which the tray and the command line can change too.

import { get } from "./api.js";
import { byId } from "./dom.js";
import { repeatWhileVisible } from "./pace.js";

const INTERVAL_MS = 80;
const FAILURES_UNTIL_GONE = 2;
const watchers = [];

/** The newest answer of `GET /live`. */
export let live;

/** Calls `listener` with what `select` takes from that answer, whenever it changes. */
export function watch(select, listener) {
  watchers.push({ select, listener });
}

/** Puts every control back to what the agent has, as after a change that it refused. */
export function resync() {
  for (const watcher of watchers) delete watcher.last;
}

export function followAgent() {
  let failures = 0;
  const turn = async () => {
    live = await get("/live");
    failures = 0;
    showGone(false);
    watchers.forEach(update);
  };
  repeatWhileVisible(INTERVAL_MS, turn, () => showGone(++failures >= FAILURES_UNTIL_GONE));
}

function update(watcher) {
  const value = watcher.select(live);
  const key = JSON.stringify(value);
  if (key === watcher.last) return;
  watcher.last = key;
  try {
    watcher.listener(value);
  } catch (error) {
    reportError(error); // A fault in one part must not look like an agent that has stopped.
  }
}

function showGone(gone) {
  if (byId("gone").hidden !== gone) return;
  byId("gone").hidden = !gone;
  for (const part of document.querySelectorAll("main, #state, #language")) part.hidden = gone;
}
