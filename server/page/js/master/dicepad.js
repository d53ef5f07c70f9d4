// Real dice, typed in. The server asks for one handful after another until the roll is complete.

import { decide, send, stamp } from "../core/commands.js";
import { h } from "../core/dom.js";
import { recall, remember } from "../core/memory.js";
import { attempt, redraw } from "../core/screen.js";
import { t, tn } from "../core/words.js";
import { dieView } from "../parts/cards.js";
import { button, buttonRow } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";
import { nameLatePlayer } from "../setup/players.js";

const FACES = [1, 2, 3, 4, 5, 6];
let typesDice = recall("typesDice", false);

/** @param {CardButton} pressed */
export function press({ command, rolls }) {
  if (!command) return;
  if (command.do === "enlist") return nameLatePlayer(command.marker ?? null);
  return rolls && typesDice ? typeDice(command) : send(command);
}

export function diceSwitch() {
  function toggle() {
    typesDice = !typesDice;
    remember("typesDice", typesDice);
  }
  return button(t("Type the dice"), toggle, { pressed: typesDice });
}

/** @param {Command} command */
function typeDice(command) {
  /** @type {number[]} */
  const dice = [];
  // The server's last question, how many dice it wants, and how many had been typed before it.
  let asked = "";
  let wanted = 0;
  let settled = 0;
  let typing = Promise.resolve();
  const given = stamp();

  async function offer() {
    const worked = await attempt(async () => {
      const answer = await decide(command, given, dice);
      asked = answer.text ?? "";
      wanted = answer.more_dice ?? 0;
      settled = dice.length;
    });
    if (!worked || !wanted) {
      wanted = 0;
      closeDialog();
    }
  }

  /** @param {number} pips */
  async function take(pips) {
    if (wanted) {
      dice.push(pips);
      if (dice.length === settled + wanted) await offer();
    }
    redraw();
  }

  /** Queues work, since a quick typist is ahead of the server. @param {() => Promise<void>} work */
  function inTurn(work) {
    typing = typing.then(work);
  }

  async function rollTheRest() {
    while (wanted) await take(FACES[Math.floor(Math.random() * FACES.length)]);
  }

  async function rubOut() {
    const rubbedOut = dice.pop();
    if (rubbedOut && dice.length < settled) await offer();
    redraw();
  }

  const body = () => [
    h(
      "p.asked",
      { role: "status" },
      wanted > 0 && `${asked} · ${tn("{count} die", "{count} dice", settled + wanted - dice.length)}`,
    ),
    h(
      "div.pad",
      {},
      FACES.map((pips) =>
        h(
          "button",
          { type: "button", "data-repeats": true, onclick: () => inTurn(() => take(pips)) },
          dieView(pips),
        ),
      ),
    ),
    h(
      "div.typed",
      {},
      dice.map((pips) => dieView(pips)),
    ),
    buttonRow(
      button(t("Rub out"), () => inTurn(rubOut), { icon: "undo", repeats: true }),
      button(t("Roll the rest"), () => inTurn(rollTheRest), { icon: "dice" }),
    ),
  ];

  /** @param {string} key */
  function onkey(key) {
    if (FACES.includes(Number(key))) inTurn(() => take(Number(key)));
    if (key === "Backspace") inTurn(rubOut);
  }

  // It opens before the server has answered, so that no die is typed into nothing.
  inTurn(offer);
  openDialog({ title: t("What did the dice say?"), body, onkey, forThisPhase: true });
}
