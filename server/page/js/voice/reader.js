// Follows the game and reads it out, a sentence at a time. Each is chosen as the last ends, so none is stale.

import { get } from "../core/api.js";
import { live } from "../core/live.js";
import { redraw } from "../core/screen.js";
import { t } from "../core/words.js";
import {
  forgetWhatIsOver,
  hasLanded,
  nextSentence,
  noteSaid,
  repeatOrders,
  worthSaying,
} from "./choosing.js";
import { allowTicks, hasAVoice, hush, speak, tick } from "./engine.js";

/** The reader keeps its own time, since a window that lies behind another is not redrawn. */
const STEP_MS = 150;
/** Long enough to measure a move and make it. */
const PAUSE_MS = 15_000;
/** A browser lists its voices some time after it is first asked. */
const VOICES_COME_WITHIN_MS = 3000;
const RETRY_MS = 1000;

export class Reader {
  /** Why nothing is heard. @type {"needs_a_tap" | "no_voice" | "failed" | null} */
  trouble = null;
  /** The last words, for as long as they hold. */
  caption = "";

  /** @type {Speech | null} */
  #speech = null;
  /** @type {import("./choosing.js").Said} */
  #said = new Map();
  /** @type {Sentence | null} */
  #last = null;
  /** Until it has been said. It shows at once whether the browser will speak. @type {Sentence | null} */
  #greeting = { key: "greeting", heading: "", text: t("The voice is on.") };
  #isSpeaking = false;
  #heading = "";
  #since_s = 0;
  #fetchedFor = "";
  #isFetching = false;
  #beganAt = performance.now();
  #quietSince = performance.now();
  #timer = setInterval(() => this.step(), STEP_MS);
  #onlyZombie;

  /** @param {() => string | undefined} onlyZombie names the next one, for a game master alone */
  constructor(onlyZombie) {
    this.#onlyZombie = onlyZombie;
  }

  stop() {
    clearInterval(this.#timer);
    hush();
  }

  /** Tries again after a tap, which is what a browser waits for. */
  tapped() {
    allowTicks();
    if (this.trouble !== "needs_a_tap") return;
    this.trouble = null;
    this.step();
    redraw();
  }

  step() {
    const shown = [this.trouble, this.caption].join();
    if (this.trouble !== "needs_a_tap" && this.#findsAVoice()) {
      this.#fetchIfChanged();
      this.#readOn();
    } else this.#speech = null; // what happens meanwhile is old by the time that it can be said
    if ([this.trouble, this.caption].join() !== shown) redraw();
  }

  #findsAVoice() {
    const found = hasAVoice();
    if (found && this.trouble === "no_voice") this.trouble = null;
    if (!found && performance.now() - this.#beganAt > VOICES_COME_WITHIN_MS) this.trouble = "no_voice";
    return found;
  }

  #fetchIfChanged() {
    if (this.#isFetching || (this.#speech && this.#fetchedFor === spokenParts())) return;
    const parts = spokenParts();
    this.#isFetching = true;
    get("speech").then(
      (speech) => {
        this.#take(speech);
        this.#fetchedFor = parts;
        this.#isFetching = false;
      },
      () => setTimeout(() => (this.#isFetching = false), RETRY_MS),
    );
  }

  /** @param {Speech} speech */
  #take(speech) {
    const before = this.#speech;
    this.#speech = speech;
    if (before?.game !== speech.game) {
      this.#said.clear();
      this.#since_s = (before ?? speech).now_s;
      return;
    }
    forgetWhatIsOver(this.#said, before, speech);
    if (!hasLanded(before, speech)) return;
    tick();
    this.#quietSince = performance.now();
  }

  #readOn() {
    const speech = live.stale ? null : this.#speech;
    const sentences = speech ? worthSaying(speech, this.#since_s, this.#onlyZombie()) : [];
    if (this.#greeting) sentences.unshift(this.#greeting);
    if (this.#last && !sentences.some(({ key }) => key === this.#last?.key)) this.#dropTheLast();
    const isBehind = speech && (speech.game !== live.state.game || speech.decision < live.state.decision);
    if (this.#isSpeaking || isBehind) return;
    if (speech && performance.now() - this.#quietSince > PAUSE_MS) repeatOrders(this.#said, speech);
    const next = nextSentence(sentences, this.#said);
    if (next) this.#say(next);
    else this.#heading = ""; // after a silence, nobody remembers it
  }

  #dropTheLast() {
    hush();
    if (this.#isSpeaking) this.#quietSince = performance.now();
    this.#isSpeaking = false;
    this.#last = null;
    this.caption = "";
  }

  /** A sentence counts as said only at its end, so one that is cut short is said again if it comes back. */
  #say(/** @type {Sentence} */ sentence) {
    const { heading, text } = sentence;
    this.#last = sentence;
    this.#isSpeaking = true;
    this.caption = `${heading} ${text}`.trim();
    speak(heading === this.#heading ? text : this.caption, (error) => {
      this.#isSpeaking = false;
      this.#quietSince = performance.now();
      this.trouble = troubleOf(error);
      redraw();
      if (this.trouble === "needs_a_tap") return;
      this.#heading = heading;
      if (sentence === this.#greeting) this.#greeting = null;
      else noteSaid(this.#said, sentence);
    });
  }
}

/** The parts of the state that the speech follows. Its version changes with the camera's health as well. */
function spokenParts() {
  const { game, revision, notices, question } = live.state;
  return JSON.stringify([game, revision, notices, question]);
}

/** @param {SpeechSynthesisErrorCode} [error] */
function troubleOf(error) {
  if (error === "not-allowed") return "needs_a_tap";
  return !error || error === "interrupted" || error === "canceled" ? null : "failed";
}
