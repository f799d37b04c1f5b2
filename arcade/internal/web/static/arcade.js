// Draws replays and live games from the server's frames. It knows no rules, and every page reads without it.
"use strict";

const find = (selector, within = document) => within.querySelector(selector);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

async function get(url, tries = 3) {
  const response = await fetch(url, { signal: AbortSignal.timeout(20000) });
  const wait = response.headers.get("Retry-After");
  if (wait && tries > 1) return sleep(1000 * wait).then(() => get(url, tries - 1));
  if (!response.ok) throw new Error(String(response.status));
  return response;
}

const EYES = { U: [[0.3, 0.3], [0.7, 0.3]], D: [[0.3, 0.7], [0.7, 0.7]], L: [[0.3, 0.3], [0.3, 0.7]], R: [[0.7, 0.3], [0.7, 0.7]] };

function draw(stage, frame, caption) {
  const canvas = find("canvas", stage), { width, height, wraps } = frame.board;
  Object.assign(canvas, { hidden: false, ariaLabel: frame.note ?? "The board" });
  find("[data-caption]", stage).textContent = caption;
  const size = Math.max(8, Math.round((stage.clientWidth * devicePixelRatio) / (width + 1)));
  canvas.width = size * (width + 1);
  canvas.height = size * (height + 1);
  const pen = canvas.getContext("2d"), style = getComputedStyle(canvas);
  const ink = (name) => (pen.fillStyle = pen.strokeStyle = style.getPropertyValue(`--${name}`));
  const square = (cell) => pen.fillRect(cell % width, Math.floor(cell / width), 1, 1);
  const disc = (cell, x, y, radius) => {
    pen.beginPath();
    pen.arc((cell % width) + x, Math.floor(cell / width) + y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  pen.setTransform(size, 0, 0, size, Math.floor(size / 2), Math.floor(size / 2));
  ink(wraps ? "floor" : "wall");
  pen.lineWidth = 0.5;
  pen.setLineDash(wraps ? [0.5, 0.5] : []);
  pen.strokeRect(-0.25, -0.25, width + 0.5, height + 0.5);
  ink("floor");
  for (let y = 1; y < height; y += 2) for (let x = 1; x < width; x += 2) disc(y * width + x, 0.5, 0.5, 0.07);
  ink("wall");
  frame.walls?.forEach(square);
  for (const cell of frame.apples ?? []) {
    ink("apple");
    disc(cell, 0.5, 0.55, 0.42);
    ink("seat1");
    disc(cell, 0.65, 0.14, 0.13);
  }
  for (const { cells, heading, seat } of frame.snakes ?? []) {
    ink(`seat${seat}`);
    cells.forEach(square);
    if (!heading) continue;
    if (!seat) ink("head");
    square(cells[0]);
    ink("back");
    for (const [x, y] of EYES[heading]) disc(cells[0], x, y, 0.11);
  }
  pen.resetTransform();
  Object.assign(pen, { font: `bold ${size * 0.8}px ${style.fontFamily}`, textAlign: "center", lineWidth: size / 4 });
  pen.setLineDash([]);
  for (const { cells: [head], seat, name } of frame.snakes ?? []) {
    if (!name) continue;
    const half = pen.measureText(name).width / 2, row = Math.floor(head / width);
    const x = Math.max(half, Math.min(size * ((head % width) + 1), canvas.width - half)), y = size * (row ? row + 0.2 : 2.4);
    ink("back");
    pen.strokeText(name, x, y);
    ink(`seat${seat}`);
    pen.fillText(name, x, y);
  }
  if (!frame.note) return;
  ink("panel");
  pen.fillRect(size / 2, canvas.height / 2 - 1.25 * size, size * width, 2.5 * size);
  ink("gold");
  Object.assign(pen, { font: `bold ${size * 1.2}px ${style.fontFamily}`, textBaseline: "middle" });
  pen.fillText(frame.note, canvas.width / 2, canvas.height / 2, canvas.width - 2 * size);
}

// Playback plays one recording. Its position is a frame's number.
class Playback {
  constructor(stage, recording, label, onFrame = () => {}) {
    Object.assign(this, { stage, recording, label, onFrame, position: 0, speed: 1, paused: false });
    recording.frames.forEach((frame, i) => {
      frame.a ??= recording.frames[i - 1].a;
      frame.w ??= recording.frames[i - 1].w;
    });
    this.last = recording.frames.length - 1;
  }

  static async load(stage, id, label, onFrame) {
    return new Playback(stage, await (await get(`/api/frames/${id}`)).json(), label, onFrame);
  }

  get done() { return this.position === this.last; }

  show(position = this.position) {
    const { board, trails, frames } = this.recording;
    this.position = Math.max(0, Math.min(position, this.last));
    const frame = frames[this.position];
    const snakes = frame.k.map(({ e, n, h, c = 0 }, i) => ({ cells: trails[i].slice(e - n, e).reverse(), heading: h, seat: c }));
    draw(this.stage, { board, walls: frame.w, apples: frame.a, snakes: snakes.filter(({ cells }) => cells.length) },
      `${this.label(this.recording)}Score ${frame.s} · ${minutes(frame.t / 1000)} of ${minutes(frames[this.last].t / 1000)}`);
    clearTimeout(this.timer);
    if (!this.paused && !this.done) {
      const next = Math.min(this.last, this.position + Math.ceil(this.speed / 4));
      this.timer = setTimeout(() => this.show(next), (frames[next].t - frame.t) / this.speed);
    }
    this.onFrame(this);
  }

  stop() { clearTimeout(this.timer); }
}

const SPEEDS = [0.5, 1, 2, 4, 8, 16];

async function replay(stage) {
  const pause = find("[data-pause]"), speed = find("[data-speed]"), slider = find("input", stage);
  find("[data-caption]").textContent = "Loading";
  const player = await Playback.load(stage, stage.dataset.replay, () => "", (p) => {
    Object.assign(slider, { max: p.last, value: p.position });
    pause.textContent = p.done ? "Again" : p.paused ? "Play" : "Pause";
    speed.textContent = `${p.speed}×`;
  });
  const toggle = () => {
    player.paused = !player.paused && !player.done;
    player.show(player.done ? 0 : player.position);
  };
  const seek = (position) => {
    player.paused = true;
    player.show(position);
  };
  const setSpeed = (index) => {
    player.speed = SPEEDS[index] ?? player.speed;
    player.show();
  };
  const faster = (steps) => SPEEDS.indexOf(player.speed) + steps;
  pause.onclick = find("canvas", stage).onclick = toggle;
  speed.onclick = () => setSpeed(faster(1) % SPEEDS.length);
  slider.oninput = () => seek(slider.valueAsNumber);
  const keys = {
    " ": toggle, Home: () => seek(0), End: () => seek(player.last),
    ArrowLeft: () => seek(player.position - 1), ArrowRight: () => seek(player.position + 1),
    ArrowUp: () => setSpeed(faster(1)), ArrowDown: () => setSpeed(faster(-1)),
  };
  onkeydown = (event) => {
    const pressesButton = event.key === " " && event.target.matches("button");
    if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  onresize = matchMedia("(prefers-color-scheme: light)").onchange = () => player.show();
  find(".controls").hidden = find(".keys").hidden = false;
  player.paused = matchMedia("(prefers-reduced-motion)").matches;
  player.show();
}

// A browser gives a stream up after an error status, and never notices one that has gone silent.
function follow(url, onFrame) {
  const source = new EventSource(url);
  let timer;
  const reconnectIn = (ms) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      source.close();
      follow(url, onFrame);
    }, ms);
  };
  source.onmessage = (event) => {
    reconnectIn(30000);
    onFrame(JSON.parse(event.data));
  };
  source.onerror = () => {
    source.close();
    reconnectIn(1000 + 2000 * Math.random());
    onFrame({ board: { width: 20, height: 20 }, note: "Reconnecting", idle: true });
  };
  reconnectIn(30000);
}

// live plays the page's fallback, if it has one, while there is no game.
function live(stage) {
  let idle = null, filler = null;
  const show = (frame) => draw(stage, frame, frame.idle ? "" : `${frame.player} · ${frame.mode} · ${frame.score}`);
  follow(stage.dataset.live, (frame) => {
    idle = frame.idle ? frame : null;
    if (!idle) {
      filler?.stop();
      filler = null;
    }
    if (!filler) show(frame);
  });
  (async () => {
    for (;;) {
      await sleep(filler && !filler.done ? 250 : 2000);
      const id = Number(find("[data-fallback]")?.dataset.fallback);
      if (!idle || filler?.id === id && !filler.done) continue;
      filler?.stop();
      filler = null;
      const loaded = id && await Playback.load(stage, id, (recording) => `Replay: ${recording.player} · `).catch(() => null);
      if (idle && loaded) (filler = Object.assign(loaded, { id })).show();
      else if (idle) show(idle);
    }
  })();
}

// refresh keeps what it has while the server is away.
async function refresh() {
  for (;;) {
    await sleep(750);
    try {
      const page = new DOMParser().parseFromString(await (await get(location.href)).text(), "text/html");
      find("[data-refresh]").replaceWith(find("[data-refresh]", page) ?? find("[data-refresh]"));
    } catch {
      continue;
    }
  }
}

setInterval(() => {
  for (const clock of document.querySelectorAll("[data-left]")) {
    clock.ends ??= performance.now() + 1000 * clock.dataset.left;
    const left = Math.max(0, Math.ceil((clock.ends - performance.now()) / 1000));
    clock.textContent = `${Math.floor(left / 3600)}:${minutes(left % 3600).padStart(5, "0")}`;
  }
}, 250);

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.onclick = async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
  };
}

const stage = find(".stage");
if (stage?.dataset.replay) {
  replay(stage).catch(() => (find("[data-caption]").textContent = "The replay did not load. Reload the page to try again."));
}
if (stage?.dataset.live) live(stage);
if (find("[data-refresh]")) refresh();
