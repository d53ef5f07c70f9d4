// Views describe the page as plain objects, and `draw` changes only what differs, so focus and scroll stay.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPS = ["value", "checked"];

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag's name with any classes, as in "p.hint"
 * @param {Props} [props] attributes, `on...` handlers, and `mounted`, which is given the new element
 * @param {...Child} children strings are always text, never markup
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const all = [...classes, ...[props.class].flat()].filter(Boolean).join(" ");
  return { name, props: { ...props, class: all || null }, children: flatten(children) };
}

/** @param {Element} parent @param {(Tag | string)[]} children */
export function draw(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = old && fits(old, child) ? old : create(child, parent);
    if (node !== old) old ? old.replaceWith(node) : parent.append(node);
    if (typeof child !== "string") update(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** An absent child keeps its place as empty text, so that its neighbours stay put. @param {Child[]} children @returns {(Tag | string)[]} */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (child === null || child === undefined || typeof child === "boolean") return "";
    return typeof child === "number" ? String(child) : child;
  });
}

/** @param {Node} node @param {Tag | string} child */
function fits(node, child) {
  if (typeof child === "string") return node.nodeType === Node.TEXT_NODE;
  const old = drawn.get(node);
  return old?.name === child.name && old.props.key === child.props.key;
}

/** @param {Tag | string} child @param {Element} parent @returns {ChildNode} */
function create(child, parent) {
  if (typeof child === "string") return document.createTextNode(child);
  const isSvg = child.name === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.name) : document.createElement(child.name);
}

/** @param {Element & Props} element @param {Tag} tag */
function update(element, tag) {
  const old = drawn.get(element)?.props;
  drawn.set(element, tag);
  for (const name of Object.keys({ ...old, ...tag.props })) {
    const value = tag.props[name];
    if (value === old?.[name] || ["key", "mounted", ...LIVE_PROPS].includes(name)) continue;
    if (name.startsWith("on")) element[name] = value ?? null;
    else if (value === null || value === undefined || (value === false && !name.startsWith("aria-")))
      element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  draw(element, tag.children);
  const typing = element === document.activeElement && element.type === "text";
  for (const name of LIVE_PROPS) {
    if (name in tag.props && !typing && element[name] !== tag.props[name]) element[name] = tag.props[name];
  }
  if (!old) tag.props.mounted?.(element);
}
