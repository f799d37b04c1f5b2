// The page of a run or a match: a playback, and its controls.
import { Playback, fetchRecording } from "./playback.js";
import { Stage } from "./stage.js";

const SPEEDS = [0.5, 1, 2, 4, 8, 16];

export async function replay(element) {
  const stage = new Stage(element);
  stage.find(".caption").textContent = "Loading";
  try {
    control(stage, await fetchRecording(element.dataset.replay));
  } catch {
    stage.find(".caption").textContent = "The replay did not load. Reload the page to try again.";
  }
}

function control(stage, recording) {
  const pause = stage.find("[data-pause]");
  const speed = stage.find("[data-speed]");
  const slider = stage.find(".controls input");
  const playback = new Playback(recording, (frame) => {
    stage.show(frame);
    slider.max = playback.last;
    slider.value = playback.position;
    pause.textContent = playback.done ? "Again" : playback.paused ? "Play" : "Pause";
    speed.textContent = `${playback.speed}×`;
  });
  const toggle = () => {
    playback.paused = !playback.paused && !playback.done;
    playback.show(playback.done ? 0 : playback.position);
  };
  const seek = (position) => {
    playback.paused = true;
    playback.show(position);
  };
  const setSpeed = (index) => {
    playback.speed = SPEEDS[index] ?? playback.speed;
    playback.show();
  };
  const speedIndex = () => SPEEDS.indexOf(playback.speed);

  pause.onclick = toggle;
  stage.find("canvas").onclick = toggle;
  speed.onclick = () => setSpeed((speedIndex() + 1) % SPEEDS.length);
  slider.oninput = () => seek(slider.valueAsNumber);
  takeKeys({
    " ": toggle,
    Home: () => seek(0),
    End: () => seek(playback.last),
    ArrowLeft: () => seek(playback.position - 1),
    ArrowRight: () => seek(playback.position + 1),
    ArrowUp: () => setSpeed(speedIndex() + 1),
    ArrowDown: () => setSpeed(speedIndex() - 1),
  });
  stage.find(".controls").hidden = false;
  stage.find(".keys").hidden = false;
  playback.paused = matchMedia("(prefers-reduced-motion)").matches;
  playback.show();
}

// takeKeys leaves the browser those that it needs more.
function takeKeys(actions) {
  addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target.matches("button");
    const scrolls = ["ArrowUp", "ArrowDown"].includes(event.key) && document.documentElement.scrollHeight > innerHeight;
    if (!actions[event.key] || pressesButton || scrolls || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  });
}
