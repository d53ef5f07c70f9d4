// A stand-in for the browser's speech engine. With `holds`, a sentence lasts until `finish` is called.

window.engine = {
  voices: [
    { name: "far away", lang: "en-GB", localService: false, default: true },
    { name: "English", lang: "en-US", localService: true },
    { name: "Polish", lang: "pl_PL", localService: true },
  ],
  allowed: true,
  holds: false,
  said: [],
  cut: [],
  used: [],
  ticks: 0,
  current: null,
  finish() {
    const { current } = engine;
    engine.current = null;
    current?.onend?.();
  },
};

window.SpeechSynthesisUtterance = class {
  constructor(text) {
    this.text = text;
  }
};

Object.defineProperty(window, "speechSynthesis", {
  value: {
    getVoices: () => engine.voices,
    get speaking() {
      return Boolean(engine.current);
    },
    speak(utterance) {
      if (!engine.allowed) return setTimeout(() => utterance.onerror({ error: "not-allowed" }));
      engine.current = utterance;
      engine.said.push(utterance.text);
      engine.used.push(utterance.voice.name);
      if (!engine.holds) setTimeout(engine.finish);
    },
    cancel() {
      const { current } = engine;
      engine.current = null;
      if (current) engine.cut.push(current.text);
      current?.onerror?.({ error: "interrupted" });
    },
  },
});

const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function () {
  engine.ticks += 1;
  start.call(this);
};

// The page's clock can be put forward, so that no test waits out a pause.
const now = performance.now.bind(performance);
engine.skipped_ms = 0;
performance.now = () => now() + engine.skipped_ms;
