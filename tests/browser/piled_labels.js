// Every name or ghost's label that lies on another, on a model's number, or out of view.
() => {
  // A text's box is taller than its letters.
  const INKED = 0.65;
  const inked = (text) => {
    const { left, right, top, height } = text.getBoundingClientRect();
    const margin = (height * (1 - INKED)) / 2;
    return { text: text.textContent, left, right, top: top + margin, bottom: top + height - margin };
  };
  const all = (selector) => [...document.querySelectorAll(selector)].map(inked);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const labels = all(".names text, .ghost-labels text");
  const numbers = all(".model > g > text");
  const map = document.querySelector(".map").getBoundingClientRect();
  return labels.flatMap((label, index) => {
    const piled = [...labels.slice(0, index), ...numbers].filter((other) => overlap(label, other));
    const out =
      label.left < map.left || label.right > map.right || label.top < map.top || label.bottom > map.bottom;
    return [
      ...piled.map((other) => `${label.text} is on ${other.text}`),
      ...(out ? [`${label.text} is cut off`] : []),
    ];
  });
};
