// Draws the firmware's pixels as LEDs. A canvas with data-panel="0" is the die panel; "1" is the score panel.

import { follow } from "../live.js";

const SIDE = 8;
const DIGITS = 6 * SIDE * SIDE;
const UNLIT = "#211a29";

const RIM = 0.25; // of a cell, for the glow of the outer LEDs

const glow = new OffscreenCanvas(SIDE + 2, SIDE + 2).getContext("2d");

function led(brush, x, y, width, colour) {
  brush.fillStyle = colour;
  brush.beginPath();
  brush.roundRect(x + (1 - width) / 2, y + (1 - width) / 2, width, width, 0.22);
  brush.fill();
}

function paint(canvas, pixels) {
  const size = canvas.width;
  if (!size || pixels === canvas.dataset.pixels) return;
  canvas.dataset.pixels = pixels;
  const brush = canvas.getContext("2d");
  brush.globalCompositeOperation = "source-over";
  brush.globalAlpha = 1;
  const cell = size / (SIDE + 2 * RIM);
  brush.setTransform(cell, 0, 0, cell, RIM * cell, RIM * cell);
  brush.clearRect(-1, -1, SIDE + 2, SIDE + 2);
  glow.clearRect(0, 0, SIDE + 2, SIDE + 2);
  pixels.match(/.{6}/g).forEach((colour, pixel) => {
    const [x, y] = [pixel % SIDE, Math.floor(pixel / SIDE)];
    const brightness = Math.max(...colour.match(/../g).map((level) => Number.parseInt(level, 16))) / 255;
    led(brush, x, y, 0.84, UNLIT);
    // A faint LED fills less of its cell, which keeps a point to come apart from a point won.
    if (brightness) led(brush, x, y, Math.min(0.86, 0.1 + brightness), `#${colour}`);
    glow.fillStyle = `#${colour}`;
    if (brightness) glow.fillRect(x + 1, y + 1, 1, 1);
  });
  // Stretching the bare pixels blurs them, which is the light that a diffuser spills.
  brush.globalCompositeOperation = "screen";
  brush.globalAlpha = 0.36;
  brush.drawImage(glow.canvas, -1, -1, SIDE + 2, SIDE + 2);
}

export function showPanels() {
  const canvases = document.querySelectorAll("canvas[data-panel]");
  let latest = "0".repeat(2 * DIGITS);
  const paintAll = () => {
    for (const canvas of canvases) {
      const first = canvas.dataset.panel * DIGITS;
      paint(canvas, latest.slice(first, first + DIGITS));
    }
  };
  const sizes = new ResizeObserver((changes) => {
    for (const { target, contentRect } of changes) {
      target.width = target.height = Math.round(contentRect.width * devicePixelRatio);
      delete target.dataset.pixels; // sizing it has cleared it
    }
    paintAll();
  });
  for (const canvas of canvases) sizes.observe(canvas);
  follow(["panels"], (panels) => {
    latest = panels;
    paintAll();
  });
}
