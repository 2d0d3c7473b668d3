// Puts messages on elements, and keeps them in the chosen language.

import { element } from "./dom.js";
import { MESSAGES } from "./messages.js";

const valuesOf = { text: new WeakMap(), label: new WeakMap() };

function translate(key, values = {}) {
  const [thai, english] = MESSAGES[key];
  const message = document.documentElement.lang === "en" ? english : thai;
  return message.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function say(target, key, values) {
  target.dataset.text = key;
  valuesOf.text.set(target, values);
  const text = translate(key, values);
  if (target.textContent !== text) target.textContent = text;
  return target;
}

/** Gives an element its name for screen readers. */
export function label(target, key, values) {
  target.dataset.label = key;
  valuesOf.label.set(target, values);
  target.setAttribute("aria-label", translate(key, values));
  return target;
}

export const phrase = (key, values) => say(element("span"), key, values);

export const percent = (share) => `${Math.round(share * 100)}%`;

export function useLanguage(language) {
  document.documentElement.lang = language;
  for (const target of document.querySelectorAll("[data-text]")) {
    say(target, target.dataset.text, valuesOf.text.get(target));
  }
  for (const target of document.querySelectorAll("[data-label]")) {
    label(target, target.dataset.label, valuesOf.label.get(target));
  }
}
