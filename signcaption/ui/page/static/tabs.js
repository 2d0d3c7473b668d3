// The tabs, with the keys that the ARIA pattern prescribes.

import { byId } from "./dom.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));

export function showPanel(id) {
  for (const tab of tabs) {
    const chosen = panelOf(tab).id === id;
    tab.setAttribute("aria-selected", chosen);
    tab.tabIndex = chosen ? 0 : -1;
    panelOf(tab).hidden = !chosen;
  }
  byId(id).dispatchEvent(new Event("shown"));
}

/** Also on coming back to the page, since a command may have changed what the panel lists. */
export function whenShown(id, listener) {
  byId(id).addEventListener("shown", listener);
  document.addEventListener("visibilitychange", () => !document.hidden && !byId(id).hidden && listener());
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => showPanel(panelOf(tab).id));
  tab.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    tabs.at(next).focus();
    tabs.at(next).click();
  });
});
