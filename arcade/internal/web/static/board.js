// Draws a frame's cells on a canvas. It knows no rules.

// EYES are where they lie in the head's cell, for each heading.
const EYES = {
  U: [[0.3, 0.3], [0.7, 0.3]],
  D: [[0.3, 0.7], [0.7, 0.7]],
  L: [[0.3, 0.3], [0.3, 0.7]],
  R: [[0.7, 0.3], [0.7, 0.7]],
};

// Painter measures in cells, from the board's top left corner. The edge takes half a cell on each side.
class Painter {
  constructor(canvas, board) {
    this.board = board;
    this.style = getComputedStyle(canvas);
    const roomAcross = canvas.closest(".field").clientWidth / (board.width + 1);
    const roomDown = parseFloat(this.style.maxHeight) / (board.height + 1);
    this.cellPixels = Math.max(4, Math.floor(Math.min(roomAcross, roomDown) * devicePixelRatio));
    canvas.width = this.cellPixels * (board.width + 1);
    canvas.height = this.cellPixels * (board.height + 1);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    this.pen = canvas.getContext("2d");
    const edge = Math.floor(this.cellPixels / 2);
    this.pen.setTransform(this.cellPixels, 0, 0, this.cellPixels, edge, edge);
  }

  ink(name) {
    this.pen.fillStyle = this.pen.strokeStyle = this.style.getPropertyValue(`--${name}`);
  }

  corner(cell) {
    return [cell % this.board.width, Math.floor(cell / this.board.width)];
  }

  square(cell) {
    this.pen.fillRect(...this.corner(cell), 1, 1);
  }

  circle(cell, across, down, radius) {
    const [x, y] = this.corner(cell);
    const path = new Path2D();
    path.arc(x + across, y + down, radius, 0, 2 * Math.PI);
    return path;
  }

  floor() {
    const { width, height, wraps } = this.board;
    this.ink(wraps ? "floor" : "wall");
    this.pen.lineWidth = 0.5;
    this.pen.setLineDash(wraps ? [0.5, 0.5] : []);
    this.pen.strokeRect(-0.25, -0.25, width + 0.5, height + 0.5);
    this.pen.setLineDash([]);
    this.ink("floor");
    for (let y = 1; y < height; y += 2) {
      for (let x = 1; x < width; x += 2) this.pen.fill(this.circle(y * width + x, 0.5, 0.5, 0.07));
    }
  }

  wall(cell) {
    this.ink("wall");
    this.square(cell);
  }

  apple(cell) {
    this.ink("apple");
    this.pen.fill(this.circle(cell, 0.5, 0.55, 0.42));
    this.ink("seat1");
    this.pen.fill(this.circle(cell, 0.65, 0.14, 0.13));
  }

  snake({ cells, heading, seat }) {
    this.ink(`seat${seat}`);
    for (const cell of cells) this.square(cell);
    if (!heading) return;
    if (seat === 0) this.ink("head");
    this.square(cells[0]);
    this.ink("back");
    for (const eye of EYES[heading]) this.pen.fill(this.circle(cells[0], ...eye, 0.11));
  }

  crash(cell) {
    const [x, y] = this.corner(cell);
    this.ink("apple");
    this.square(cell);
    this.pen.lineWidth = 0.15;
    this.pen.stroke(this.circle(cell, 0.5, 0.5, 1.1));
    this.ink("back");
    this.pen.stroke(new Path2D(`M${x + 0.2} ${y + 0.2} l0.6 0.6 m0 -0.6 l-0.6 0.6`));
  }

  // label writes in pixels, at the canvas's own font size, as a browser does not scale a tiny font up cleanly.
  label({ cells: [head], heading, seat, name }) {
    const { pen, cellPixels } = this;
    const fontPixels = parseFloat(this.style.fontSize) * devicePixelRatio;
    pen.resetTransform();
    pen.font = `bold ${fontPixels}px ${this.style.fontFamily}`;
    pen.textAlign = "center";
    pen.lineJoin = "round";
    pen.lineWidth = fontPixels / 3;
    const [column, row] = this.corner(head);
    const half = pen.measureText(name).width / 2;
    const x = Math.max(half, Math.min(cellPixels * (column + 1), pen.canvas.width - half));
    const above = cellPixels * (row + 0.2);
    const below = cellPixels * (row + 1.5) + fontPixels;
    const goesBelow = above < fontPixels || (heading === "D" && below < pen.canvas.height); // The body is then above.
    const y = goesBelow ? below : above;
    this.ink("back");
    pen.strokeText(name, x, y);
    this.ink(`seat${seat}`);
    pen.fillText(name, x, y);
  }
}

export function drawBoard(canvas, { board, walls = [], apples = [], snakes = [], crashes = [] }) {
  canvas.hidden = false;
  const painter = new Painter(canvas, board);
  painter.floor();
  for (const cell of walls) painter.wall(cell);
  for (const cell of apples) painter.apple(cell);
  for (const snake of snakes) painter.snake(snake);
  for (const cell of crashes) painter.crash(cell);
  for (const snake of snakes.filter(({ name }) => name)) painter.label(snake);
}
