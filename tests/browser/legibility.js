// Every word on the page that is squeezed onto two lines, cut off, or covered. The table's drawing is left out.
() => {
  const LONGEST_WORD = 20;
  const faults = [];
  const root = document.querySelector("dialog[open]") ?? document.body;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);

  function faultOf(word, parent) {
    const boxes = [...word.getClientRects()];
    if (!boxes.length) return null;
    if (boxes.some(({ top }) => Math.abs(top - boxes[0].top) > 2)) return "squeezed";
    const { left, right, top, bottom } = word.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    if (left < 0 || right > innerWidth || middle < 0 || middle > innerHeight) return "cut off";
    const frame = (parent.closest("button, .button, .said, .title, .card") ?? root).getBoundingClientRect();
    if (left < frame.left - 1 || right > frame.right + 1) return "cut off";
    const onTop = [left + 1, right - 1].map((x) => document.elementFromPoint(x, middle));
    return onTop.every((element) => element && parent.contains(element)) ? null : "covered";
  }

  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (parent.closest("svg, noscript, option, .unseen, .for-keys")) continue;
    // Nobody can scroll a TV.
    if (location.pathname !== "/tv") parent.scrollIntoView({ block: "center", inline: "nearest" });
    for (const { 0: letters, index } of text.data.matchAll(/[^\s\-–/]+/g)) {
      const word = new Range();
      word.setStart(text, index);
      word.setEnd(text, index + Math.min(letters.length, LONGEST_WORD));
      const fault = faultOf(word, parent);
      if (fault) faults.push(`${fault}: ${letters} in "${text.data}"`);
    }
  }
  for (const element of document.querySelectorAll("html, .scroll, .tray, .contents")) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`scrolls sideways: ${element.className}`);
    element.scrollTop = 0;
  }
  return faults;
};
