// What is wrong with the game master's frame: its table, its panel, and the buttons in it.
({ leastTable, leastButton, leastPanel }) => {
  const faults = [];
  const boxOf = (element) => element.getBoundingClientRect();
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

  const rim = document.querySelector("main .rim");
  const table = rim && Math.min(boxOf(rim).width, boxOf(rim).height);
  if (rim && table < leastTable) faults.push(`small table: ${Math.round(table)} px`);
  const panel = document.querySelector(".scroll").clientHeight;
  if (panel < leastPanel) faults.push(`small panel: ${panel} px`);
  if (boxOf(document.querySelector("button.advance")).bottom > innerHeight) faults.push("no large button");

  const root = document.querySelector("dialog[open]") ?? document.body;
  for (const control of root.querySelectorAll("button:not(.for-keys), .button")) {
    if (!control.checkVisibility()) continue;
    if (control.closest(".strip") && !(control.innerText && parseFloat(getComputedStyle(control).fontSize)))
      faults.push(`no word: ${nameOf(control)}`);
    control.scrollIntoView({ block: "center", inline: "nearest" });
    const { left, top, width, height } = boxOf(control);
    if (height < leastButton - 0.1) faults.push(`low button: ${nameOf(control)}, ${Math.round(height)} px`);
    const onTop = [0.1, 0.5, 0.9].map((share) =>
      document.elementFromPoint(left + share * width, top + (0.25 + share / 2) * height),
    );
    if (!onTop.every((element) => control.contains(element)))
      faults.push(`covered button: ${nameOf(control)}`);
  }
  for (const element of document.querySelectorAll("html, .stage, .scroll, .tray, .contents"))
    element.scrollTop = 0;

  // A message may let taps through, so only its place shows what it hides.
  for (const message of root.querySelectorAll(".toast, .stale, .announcement p, .waiting")) {
    const a = boxOf(message);
    for (const part of root.querySelectorAll(".strip, .stage, .panel, .tray, .foot, .contents")) {
      const b = boxOf(part);
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1)
        faults.push(`a message lies over the ${part.className}: ${message.textContent}`);
    }
  }
  return faults;
};
