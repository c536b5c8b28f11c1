// Create and update DOM elements. Text is always inserted as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

const SMALLEST_TYPE_PX = 11;

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (typeof value === "boolean" && name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value || value === 0 || value === "") element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * Like `fill`, but patches the existing nodes, so that touches, focus and scroll positions survive.
 * @param {Element} element @param {Child[]} children
 */
export function update(element, ...children) {
  copyChildren(element, h("div", {}, ...children));
}

/** @param {Element} element @param {Element} model */
function copyChildren(element, model) {
  const [present, wanted] = [[...element.childNodes], [...model.childNodes]];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) element.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof HTMLElement && node instanceof HTMLElement) become(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  for (const node of present.slice(wanted.length)) node.remove();
}

/** @param {HTMLElement} old @param {HTMLElement} model */
function become(old, model) {
  for (const name of old.getAttributeNames()) if (!model.hasAttribute(name)) old.removeAttribute(name);
  for (const name of model.getAttributeNames()) {
    const value = model.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  old.onclick = model.onclick;
  copyChildren(old, model);
}

/**
 * A button, greyed out if it has no action. It uses aria-disabled, so that it can keep the focus.
 * @param {string} label @param {(() => unknown) | false | null | undefined} action @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const working = action ? { onclick: () => void action() } : { "aria-disabled": true };
  return h("button", { type: "button", ...working, ...attributes }, label);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Make the type smaller until the text is no higher than its box, or than `height`.
 * @param {HTMLElement} element @param {number} [height] */
export function fitText(element, height) {
  element.style.fontSize = "";
  let size = parseFloat(getComputedStyle(element).fontSize);
  while (element.scrollHeight > (height ?? element.clientHeight) && size > SMALLEST_TYPE_PX) {
    element.style.fontSize = `${--size}px`;
  }
}
