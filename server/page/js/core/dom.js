// Views describe the page as plain objects, and `draw` changes only what differs, so focus and scroll stay.
// An element stays with its `key`, or if it has none, with its place among the arguments that made it.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPS = ["value", "checked"];
const OWN_PROPS = ["key", "mounted", "updated", "meaning", ...LIVE_PROPS];

/** @typedef {{ key: unknown, content: Tag | string }} Keyed */

/** @type {WeakMap<Node, Keyed>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag's name with any classes, as in "p.hint"
 * @param {Props} [props] attributes, `on...` handlers, and a `key`. `mounted` is given a new element, and
 *   `updated` one whose `meaning` has changed.
 * @param {...Child} children strings are always text, never markup
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const all = [...classes, ...[props.class].flat()].filter(Boolean).join(" ");
  return { name, props: { ...props, class: all || null }, children };
}

/** @param {Element} parent @param {Child[]} children */
export function draw(parent, children) {
  const wanted = flatten(children, "#");
  const spare = nodesByKey(parent);
  const nodes = wanted.map(({ key, content }) => {
    const candidates = spare.get(key) ?? [];
    const reusable = candidates.length > 0 && fits(candidates[0], content);
    return reusable ? candidates.splice(0, 1)[0] : create(content, parent);
  });
  // Leftovers go first, so that no node that stays has to move, which would take its focus away.
  for (const leftover of [...spare.values()].flat()) leftover.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    const { content } = wanted[index];
    const old = drawn.get(node)?.content;
    drawn.set(node, wanted[index]);
    if (typeof content !== "string") update(/** @type {Element} */ (node), content, /** @type {Tag} */ (old));
    else if (content !== old) node.nodeValue = content;
  });
}

/** @param {Child[]} children @param {string} place @returns {Keyed[]} */
function flatten(children, place) {
  return children.flatMap((child, index) => {
    const here = `${place}.${index}`;
    if (Array.isArray(child)) return flatten(child, here);
    if (child === null || child === undefined || typeof child === "boolean") return [];
    if (typeof child !== "object") return [{ key: here, content: String(child) }];
    return [{ key: child.props.key ?? here, content: child }];
  });
}

/** @param {Element} parent */
function nodesByKey(parent) {
  /** @type {Map<unknown, ChildNode[]>} */
  const nodes = new Map();
  for (const node of parent.childNodes) {
    const key = drawn.get(node)?.key;
    nodes.set(key, [...(nodes.get(key) ?? []), node]);
  }
  return nodes;
}

/** @param {Node} node @param {Tag | string} content */
function fits(node, content) {
  return typeof content === "string"
    ? node instanceof Text
    : node instanceof Element && node.localName === content.name;
}

/** @param {Tag | string} content @param {Element} parent @returns {ChildNode} */
function create(content, parent) {
  if (typeof content === "string") return document.createTextNode(content);
  const isSvg = content.name === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, content.name) : document.createElement(content.name);
}

/** @param {Element & Props} element @param {Tag} tag @param {Tag | undefined} old */
function update(element, { props, children }, old) {
  for (const name of Object.keys({ ...old?.props, ...props })) {
    const value = props[name];
    if (value === old?.props[name] || OWN_PROPS.includes(name)) continue;
    if (name.startsWith("on")) element[name] = value ?? null;
    else if (value === null || value === undefined || (value === false && !name.startsWith("aria-")))
      element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  draw(element, children);
  const typing = element === document.activeElement && ["text", "search"].includes(element.type);
  for (const name of LIVE_PROPS) {
    if (name in props && !typing && element[name] !== props[name]) element[name] = props[name];
  }
  if (!old) props.mounted?.(element);
  else if (props.meaning !== old.props.meaning) props.updated?.(element);
}
