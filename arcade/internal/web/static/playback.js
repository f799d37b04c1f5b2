// Plays a recording against the clock.
import { sleep } from "./connection.js";
import { minutes } from "./times.js";

// fetchRecording waits and tries again while the server says that it is busy.
export async function fetchRecording(url, tries = 3) {
  const response = await fetch(url, { signal: AbortSignal.timeout(20000) });
  const wait = response.headers.get("Retry-After");
  if (wait && tries > 1) return sleep(1000 * wait).then(() => fetchRecording(url, tries - 1));
  if (!response.ok) throw new Error(String(response.status));
  const recording = await response.json();
  // A frame leaves out its apples, its walls and its commentary while they stay the same.
  let before = {};
  for (const frame of recording.frames) {
    frame.a ??= before.a;
    frame.w ??= before.w;
    frame.x ??= before.x;
    before = frame;
  }
  return recording;
}

// Playback gives frames to onFrame in the form that live ones have. Its position is a frame's number.
export class Playback {
  position = 0;
  speed = 1;
  paused = false;

  constructor(recording, onFrame) {
    this.recording = recording;
    this.onFrame = onFrame;
    this.last = recording.frames.length - 1;
  }

  get done() {
    return this.position === this.last;
  }

  frame() {
    const { board, trails, labels, frames, player } = this.recording;
    const { t: ms, s: score, k: bodies, a: apples, w: walls, x: commentary } = frames[this.position];
    const snakes = bodies.map(({ e: end, n: length, h: heading, c: seat = 0 }, i) => ({
      cells: trails[i].slice(end - length, end).reverse(),
      heading,
      seat,
      name: labels[i],
    }));
    const progress = `${minutes(ms / 1000)} of ${minutes(frames[this.last].t / 1000)}`;
    const caption = player ? `Score ${score} · ${progress}` : progress;
    return { board, walls, apples, snakes: snakes.filter(({ cells }) => cells.length), caption, ...commentary };
  }

  show(position = this.position) {
    this.stop();
    this.position = Math.max(0, Math.min(position, this.last));
    if (!this.paused && !this.done) {
      const { frames } = this.recording;
      const next = Math.min(this.last, this.position + Math.ceil(this.speed / 4));
      this.timer = setTimeout(() => this.show(next), (frames[next].t - frames[this.position].t) / this.speed);
    }
    this.onFrame(this.frame());
  }

  stop() {
    clearTimeout(this.timer);
  }
}
