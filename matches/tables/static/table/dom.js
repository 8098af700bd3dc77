// Building elements. Children that are strings become text, so players' words never become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} tag @param {string} [className] @param {...Child} children */
export function el(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} className @param {() => void} action @param {...Child} children */
export function button(className, action, ...children) {
  const element = /** @type {HTMLButtonElement} */ (el("button", className, ...children));
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/** A long name breaks between its parts before it breaks inside one. @param {string} text */
export function breakable(text) {
  return (text.match(/[^_.@]+[_.@]*|[_.@]+/g) ?? []).flatMap((part) => [part, el("wbr")]);
}

/** `setText` for words that hold a name. @param {Element} element @param {string} text */
export function setBreakableText(element, text) {
  if (element.textContent !== text) element.replaceChildren(...breakable(text));
}

/** Writes only a change, so that live regions don't repeat themselves. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Writes only a change, which spares the browser some styling. @param {Element} element @param {string} name @param {string} value */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Makes `children` the content of `parent` without detaching those that stay, which would lose focus and taps.
 * @param {Element} parent @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/**
 * Makes and adds children, all at once or one in each frame.
 * @param {Element} parent @param {(() => Node)[]} makers @param {boolean} gradually
 */
export async function build(parent, makers, gradually) {
  for (const make of makers) {
    if (gradually) await new Promise(requestAnimationFrame);
    parent.append(make());
  }
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
