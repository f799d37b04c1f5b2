// Keeps the parts of a page that are marked data-follows as the server would render them now.
import { sleep, stayInTouch } from "./connection.js";
import { setClock } from "./times.js";

const POLL_GAP = 2000;
const POLL_TIMEOUT = 10000;

// followPage must see the parts before any script changes them. It calls onChange after it has replaced any.
export function followPage(onChange) {
  const parts = document.querySelectorAll("[data-follows]");
  const rendered = new Map([...parts].map((part) => [part.id, part.outerHTML]));
  if (rendered.size === 0) return;

  const update = (page) => {
    if (page.documentElement.dataset.kind !== document.documentElement.dataset.kind) return location.reload();
    for (const [id, before] of rendered) {
      const part = page.getElementById(id);
      if (part.outerHTML === before) continue; // This keeps a selection, or a name that is half typed.
      rendered.set(id, part.outerHTML);
      document.getElementById(id).replaceWith(part);
      onChange();
    }
  };

  stayInTouch(async (signal, heard) => {
    while (!signal.aborted) {
      const page = await fetchPage();
      heard();
      update(page);
      await sleep(POLL_GAP);
    }
  });
}

// fetchPage fails if the server has no answer just now. A refusal such as "not here" is an answer.
async function fetchPage() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(POLL_TIMEOUT) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const isOurs = page.documentElement.dataset.kind; // A proxy or a guest network may answer with a page of its own.
  if (!isOurs || response.status === 429 || response.status >= 500) throw new Error(String(response.status));
  setClock(new Date(response.headers.get("Date")));
  return page;
}
