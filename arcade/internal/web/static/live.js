// Shows the frames of a live game as they come.
import { sleep, stayInTouch } from "./connection.js";
import { Playback, fetchRecording } from "./playback.js";
import { Stage } from "./stage.js";

// LONGEST_SILENCE is over two of the server's heartbeats. A browser never notices a stream that has gone silent.
const LONGEST_SILENCE = 12000;
const FILLER_GAP = 3000;

export function watch(element) {
  const stage = new Stage(element);
  const filler = new Filler(stage);
  stayInTouch((signal, heard) => {
    const name = element.dataset.live;
    return readStream(name ? `/events/${encodeURIComponent(name)}` : "/events", signal, (frame) => {
      heard();
      if (frame.follows) showName(stage, frame.follows);
      filler.offer(frame);
    });
  });
}

// readStream ends at the signal, and fails if the stream does.
function readStream(url, signal, onFrame) {
  const source = new EventSource(url);
  let silence;
  const reading = new Promise((resolve, reject) => {
    silence = setTimeout(reject, LONGEST_SILENCE);
    signal.onabort = resolve;
    source.onerror = reject;
    source.onmessage = (event) => {
      clearTimeout(silence);
      silence = setTimeout(reject, LONGEST_SILENCE);
      onFrame(JSON.parse(event.data));
    };
  });
  return reading.finally(() => {
    clearTimeout(silence);
    source.close();
  });
}

// showName moves the page to the name that its player has by now, so that it finds them when it connects again.
function showName(stage, name) {
  const heading = stage.find("[data-followed]");
  if (heading.textContent === name) return;
  heading.textContent = name;
  stage.element.dataset.live = name;
  const command = stage.find(".command code");
  command.textContent = command.textContent.replace(/\S+$/, name);
  document.title = `${name}, live`;
  history.replaceState(null, "", `/live/${name}`);
}

// Filler plays the replay that the page names in data-filler, if any, for as long as the live frames are idle.
class Filler {
  constructor(stage) {
    this.stage = stage;
    if (document.querySelector("[data-filler]")) this.keepFilling();
  }

  offer(frame) {
    this.live = frame;
    if (!frame.idle) this.stop();
    if (!this.playback) this.stage.show(frame);
  }

  stop() {
    this.playback?.stop();
    this.playback = null;
  }

  async keepFilling() {
    for (;;) {
      const wasDone = this.playback?.done; // So its last frame stays for a whole gap.
      await sleep(FILLER_GAP);
      const url = document.querySelector("[data-filler]").dataset.filler;
      const goesOn = this.playback && !wasDone && url === this.url;
      if (this.live?.idle && !goesOn && !document.hidden) await this.play(url);
    }
  }

  // play fetches the run each time, since a moderator may have hidden it.
  async play(url) {
    const recording = url && (await fetchRecording(url).catch(() => null));
    this.stop();
    if (!recording || !this.live.idle) return this.stage.show(this.live);
    this.url = url;
    this.playback = new Playback(recording, (frame) => {
      this.stage.show({ ...frame, caption: `Replay: ${recording.player} · ${frame.caption}` });
    });
    this.playback.show();
  }
}
