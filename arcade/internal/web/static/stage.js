// Shows a frame, live or recorded: the board, and what is said of it.
import { drawBoard } from "./board.js";

export class Stage {
  constructor(element) {
    this.element = element;
    const redraw = () => this.frame && this.show(this.frame);
    addEventListener("resize", redraw);
    matchMedia("(prefers-color-scheme: light)").addEventListener("change", redraw);
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  show(frame) {
    const changed = (part) => JSON.stringify(frame[part]) !== JSON.stringify(this.frame?.[part]);
    // A link that is replaced in mid-click is not followed, and a screen reader would read an ending out again.
    if (changed("seats")) this.showSeats(frame.seats);
    if (changed("ending")) this.showEnding(frame.ending);
    this.frame = frame;
    this.element.classList.toggle("final", Boolean(frame.final));
    this.element.classList.toggle("over", Boolean(frame.ending));
    this.find(".caption").textContent = frame.caption;
    this.find(".note").textContent = frame.note;
    this.find(".note").hidden = !frame.note;
    drawBoard(this.find("canvas"), frame);
  }

  showSeats(seats = []) {
    const rows = seats.map(({ name, seat, wins, place, out }) => {
      const row = this.find("#seat").content.firstElementChild.cloneNode(true);
      row.style.color = `var(--seat${seat})`;
      row.querySelector(".place").textContent = place ? `${place}.` : "■";
      row.querySelector(".who").textContent = name;
      row.querySelector(".wins").textContent = "●".repeat(wins);
      row.querySelector(".out").textContent = out;
      return row;
    });
    this.find(".seats").replaceChildren(...rows);
    this.find(".seats").hidden = rows.length === 0;
  }

  showEnding(ending) {
    this.find(".ending").hidden = !ending;
    if (!ending) return;
    const winner = this.find(".verdict strong");
    winner.textContent = ending.winner;
    winner.classList.toggle("long", Boolean(ending.long));
    this.find(".verdict span").textContent = ending.verdict;
    this.find(".cause").textContent = ending.cause;
    this.find(".ending a").href = ending.replay ?? "";
    this.find(".ending a").hidden = !ending.replay;
  }
}
