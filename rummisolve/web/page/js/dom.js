// Making elements. Text is only ever added as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value || value === 0 || value === "") element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} label @param {() => unknown} onclick @param {Parameters<typeof h>[1]} [attributes] */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Tell a screen reader what a tap did. @param {string} words */
export function announce(words) {
  byId("spoken").textContent = words;
}

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  const opening = /^[a-z]\d|^j\b/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
  return /[.?]$/.test(text) ? opening : `${opening}.`;
}
