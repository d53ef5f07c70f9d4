// The browser's speech engine, and the tick.

import { language } from "../core/words.js";

/** An engine may never say that it has ended. None takes longer than this over a sentence. */
const LONGEST_MS = { toBegin: 3000, perLetter: 120 };
/** Until then, an engine that is not speaking may yet begin. */
const BEGINS_WITHIN_MS = 1000;
const CHECK_EVERY_MS = 250;
const TICK = { hertz: 880, loudness: 0.12, seconds: 0.07 };

/** @type {SpeechSynthesisVoice | undefined} */
let chosen;
/** The utterance in hand. Chromium sends no events for one that has been collected. */
let sounding = /** @type {SpeechSynthesisUtterance | null} */ (null);
let watch = 0;
/** @type {AudioContext | undefined} */
let audio;

/** Whether this device has a voice of its own for the page's language. Any other sends the text away. */
export function hasAVoice() {
  if (chosen) return true;
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(
    ({ localService, lang }) => localService && lang.toLowerCase().split(/[-_]/)[0] === language,
  );
  chosen =
    voices.find((voice) => voice.default) ??
    voices.find(({ lang }) => lang === navigator.language) ??
    voices[0];
  return Boolean(chosen);
}

/**
 * Says a text, if `hasAVoice`.
 * @param {string} text
 * @param {(error?: SpeechSynthesisErrorCode) => void} ended called once, unless it is hushed
 */
export function speak(text, ended) {
  if (!chosen) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice: chosen, lang: chosen.lang });
  /** @param {SpeechSynthesisErrorCode} [error] */
  function end(error) {
    if (sounding !== utterance) return;
    sounding = null;
    clearInterval(watch);
    if (error) chosen = undefined; // it may have been uninstalled
    ended(error);
  }
  const beganAt = performance.now();
  watch = setInterval(() => {
    const tookMs = performance.now() - beganAt;
    const isStuck = tookMs > LONGEST_MS.toBegin + LONGEST_MS.perLetter * text.length;
    if (isStuck) {
      utterance.onerror = utterance.onend = null;
      speechSynthesis.cancel();
    }
    if (isStuck || (tookMs > BEGINS_WITHIN_MS && !speechSynthesis.speaking && !speechSynthesis.pending))
      end();
  }, CHECK_EVERY_MS);
  utterance.onend = () => end();
  utterance.onerror = ({ error }) => end(error);
  sounding = utterance;
  speechSynthesis.speak(utterance);
}

export function hush() {
  if (!sounding) return;
  sounding = null;
  clearInterval(watch);
  speechSynthesis.cancel();
}

/** Gets the tick ready. Some browsers allow that only during a tap. */
export function allowTicks() {
  if (window.AudioContext) audio ??= new AudioContext();
  void audio?.resume();
}

export function tick() {
  if (audio?.state !== "running") return;
  const [tone, fade] = [audio.createOscillator(), audio.createGain()];
  const end = audio.currentTime + TICK.seconds;
  tone.frequency.value = TICK.hertz;
  fade.gain.setValueAtTime(TICK.loudness, audio.currentTime).linearRampToValueAtTime(0, end);
  tone.connect(fade).connect(audio.destination);
  tone.start();
  tone.stop(end);
}
