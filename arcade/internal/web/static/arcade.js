// Brings a page to life. Every page reads without it.
import { followPage } from "./follow.js";
import { watch } from "./live.js";
import { replay } from "./replay.js";
import { keepTime, showTimes } from "./times.js";

// A browser offers its clipboard only over HTTPS. Elsewhere, a tap still selects the command.
function offerCopying() {
  for (const command of document.querySelectorAll(".command")) {
    const code = command.querySelector("code");
    const button = command.querySelector("[data-copy]");
    code.onclick = () => getSelection().selectAllChildren(code);
    button.hidden = !navigator.clipboard;
    button.onclick = async () => {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    };
  }
}

function decorate() {
  showTimes();
  offerCopying();
}

followPage(decorate);
decorate();
keepTime();

const stage = document.querySelector(".stage");
if (stage?.matches("[data-replay]")) replay(stage);
if (stage?.matches("[data-live]")) watch(stage);
