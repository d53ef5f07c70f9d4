// A worker that answers after so many milliseconds. A hidden tab's own timers are slowed to one a minute.

addEventListener("message", ({ data }) => setTimeout(() => postMessage(null), data));
