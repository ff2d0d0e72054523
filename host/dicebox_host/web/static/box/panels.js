// Draws the firmware's pixels as LEDs. A canvas with data-panel="0" is the die panel; "1" is the score panel.

import { follow } from "../live.js";

const SIDE = 8;
const DIGITS = 6 * SIDE * SIDE;
const UNLIT = "#211a29";

const glow = new OffscreenCanvas(SIDE, SIDE).getContext("2d");

function paint(canvas, pixels) {
  const size = Math.round(canvas.clientWidth * devicePixelRatio);
  if (!size || (size === canvas.width && pixels === canvas.dataset.pixels)) return;
  canvas.dataset.pixels = pixels;
  canvas.width = canvas.height = size; // which also clears it
  const brush = canvas.getContext("2d");
  brush.scale(size / SIDE, size / SIDE);
  pixels.match(/.{6}/g).forEach((colour, pixel) => {
    const [x, y] = [pixel % SIDE, Math.floor(pixel / SIDE)];
    brush.fillStyle = colour === "000000" ? UNLIT : `#${colour}`;
    brush.beginPath();
    brush.roundRect(x + 0.08, y + 0.08, 0.84, 0.84, 0.22);
    brush.fill();
    glow.fillStyle = `#${colour}`;
    glow.fillRect(x, y, 1, 1);
  });
  // Stretching the bare pixels blurs them, which is the light that a diffuser spills.
  brush.globalCompositeOperation = "screen";
  brush.globalAlpha = 0.42;
  brush.drawImage(glow.canvas, 0, 0, SIDE, SIDE);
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
  const sizes = new ResizeObserver(paintAll);
  for (const canvas of canvases) sizes.observe(canvas);
  follow(["panels"], (panels) => {
    latest = panels;
    paintAll();
  });
}
