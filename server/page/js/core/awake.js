// Keeps this device's screen on.

/** @type {Promise<WakeLockSentinel | null>} */
let lock = Promise.resolve(null);

/**
 * Holds a wake lock. A browser drops it whenever the page is hidden, and WebKit
 * grants one only after a tap, so it is asked for again at each.
 * @param {() => unknown} [ask] asks for it, if the page has more to do than `stayAwake`
 */
export function keepScreenOn(ask = stayAwake) {
  for (const event of ["visibilitychange", "click", "keydown"]) document.addEventListener(event, ask, true);
  ask();
}

/** Asks for a wake lock, unless one is held, and tells whether the screen will stay on. */
export async function stayAwake() {
  lock = lock.then((held) => (held && !held.released ? held : request()));
  return Boolean(await lock);
}

/** Over plain http, and in an old browser, there is none to be had. */
function request() {
  return navigator.wakeLock?.request("screen").catch(() => null) ?? null;
}
