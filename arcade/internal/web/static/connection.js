// The one way in which a page stays in touch with the server.
import { clockTime } from "./times.js";

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// lostAt has the time at which each listener that is out of touch lost the server.
const lostAt = new Map();

function showState() {
  const banner = document.querySelector(".lost");
  const [since] = lostAt.values();
  banner.hidden = !since;
  if (since) banner.textContent = `Lost the arcade at ${clockTime(since)}, so this may be out of date. Reconnecting…`;
}

// stayInTouch runs a listener for as long as the page is in sight, and starts it again whenever it fails. A browser has
// only six connections to a host, so a hidden page must hold none.
//
// The listener gets a signal to stop at, and a function to call whenever it hears from the server.
export function stayInTouch(listen) {
  const heard = () => {
    lostAt.delete(listen);
    showState();
  };
  const keepListening = async (signal) => {
    while (!signal.aborted) {
      await listen(signal, heard).catch(() => {
        if (signal.aborted || lostAt.has(listen)) return;
        lostAt.set(listen, new Date());
        showState();
      });
      await sleep(1000 + 2000 * Math.random()); // A crowd must not all come back at once.
    }
  };
  let running;
  const followVisibility = () => {
    running?.abort();
    running = new AbortController();
    if (!document.hidden) keepListening(running.signal);
  };
  document.addEventListener("visibilitychange", followVisibility);
  followVisibility();
}
