// Draws Kakerlaloop's beetles and bug in the backyard, and the moves that may be made.

import { art, redraw, svg } from "../dom.js";
import { ground, hoods, MARGIN } from "./garden.js";
import { Piece } from "./motion.js";
import { act, at, line, offer } from "./offers.js";
import { colourOf } from "./words.js";

const NORTH = -Math.PI / 2;
const HOP_MS = 210;
const FLIGHT_MS = 650;
const LARGER_THAN_LIFE = 1.4; // a beetle's drawing has legs outside its body

export class Yard {
  #layout;
  #view;
  #beetles;
  #bug;
  #bugBody;
  #picked = null; // a beetle that has been tapped, and has a choice of moves
  #moves = svg("g");

  constructor(layout, view) {
    this.#layout = layout;
    this.#beetles = view.beetles.map(({ beetle, colour, x, y }) => {
      const element = svg(
        "g",
        { class: "beetle", "data-colour": colourOf(colour), click: () => this.#pick(beetle) },
        art("beetle", at([0, 0], (LARGER_THAN_LIFE * layout.beetle_radius) / 50)),
      );
      return { element, piece: new Piece(element, [x, y], NORTH) };
    });
    this.#bugBody = svg("g", {}, art("robot-bug", at([0, 0], layout.bug_length / 100)));
    const bug = svg("g", { class: "bug" }, this.#bugBody);
    this.#bug = new Piece(bug, [view.bug.x, view.bug.y], view.bug.heading);

    const [width, height] = [layout.width + 2 * MARGIN.x, layout.height + 2 * MARGIN.y];
    const frame = { x: -MARGIN.x, y: -MARGIN.y, width, height, rx: 20 };
    const garden = svg(
      "g",
      {},
      svg("clipPath", { id: "garden" }, svg("rect", frame)),
      svg(
        "g",
        { "clip-path": "url(#garden)" },
        svg("rect", { class: "hedge", ...frame }),
        ground(layout),
        bug,
        hoods(layout),
        svg("rect", { class: "alarm", ...frame }),
      ),
      this.#beetles.map(({ element }) => element),
      this.#moves,
    );
    this.element = svg("svg", { class: "yard", role: "group", "aria-label": "The backyard" }, garden);

    // On a tall screen it lies on its side, which makes it half as large again.
    new ResizeObserver(([{ contentRect }]) => {
      const onItsSide = (contentRect.height - contentRect.width) * (height - width) < 0;
      const corner = onItsSide ? [MARGIN.y - height, -MARGIN.x] : [-MARGIN.x, -MARGIN.y];
      this.element.setAttribute("viewBox", [...corner, ...(onItsSide ? [height, width] : [width, height])]);
      this.element.classList.toggle("on-its-side", onItsSide);
      garden.setAttribute("transform", `rotate(${onItsSide ? 90 : 0})`);
    }).observe(this.element);
  }

  hear(news, view) {
    const piece = this.#beetles[news.beetle]?.piece;
    if (news.what === "moved") piece.walk(news.path, HOP_MS, 0.35);
    if (news.what === "sent-back") {
      const { x, y } = view.beetles[news.beetle];
      piece.walk([[x, y]], FLIGHT_MS, 0.9);
    }
  }

  show(view) {
    const { x, y, heading, where, condition } = view.bug;
    const wasUnder = this.#view?.bug.where === "under";
    this.#view = view;
    if (wasUnder) this.#bug.put([x, y], heading);
    else this.#bug.glide([x, y], heading);
    const resting = view.status !== "playing";
    this.#bugBody.setAttribute("class", where === "under" ? "under" : resting ? "" : condition);
    this.element.classList.toggle("frozen", view.frozen && !resting);

    const moves = view.actions.filter((action) => action.do === "move");
    if (!moves.length) this.#picked = null;
    for (const { beetle, place, x, y } of view.beetles) {
      const { element, piece } = this.#beetles[beetle];
      piece.glide([x, y], typeof place === "string" ? NORTH : undefined);
      element.classList.toggle(
        "may-move",
        moves.some((move) => move.beetle === beetle),
      );
    }
    const shown = moves.filter((move) => this.#picked === null || move.beetle === this.#picked);
    redraw(this.#moves, shown, () => this.#onePerRing(shown).map((move) => this.#ring(move)));
  }

  #pick(beetle) {
    const moves = this.#view.actions.filter((action) => action.beetle === beetle);
    if (moves.length === 1) act(moves[0]);
    this.#picked = moves.length > 1 && this.#picked !== beetle ? beetle : null;
    this.show(this.#view);
  }

  /** Where several beetles can reach a space, its ring is the hindmost's. Tapping another moves that one. */
  #onePerRing(moves) {
    const longestLast = moves.toReversed().sort((one, other) => one.path.length - other.path.length);
    return [...new Map(longestLast.map((move) => [String(move.path.at(-1)), move])).values()];
  }

  #ring(move) {
    const { x, y, colour } = this.#view.beetles[move.beetle];
    const radius = this.#layout.space_radius;
    const where = move.to === "goal" ? "the goal" : `space ${move.to[1] + 1} of path ${move.to[0] + 1}`;
    const ring = offer(
      move,
      `Move to ${where}`,
      svg(
        "g",
        at(move.path.at(-1)),
        svg("circle", { class: "grip", r: radius + 7 }),
        svg("circle", { class: "ring", r: radius - 1 }),
        art("step", { class: "footprints", ...at([0, 0], radius / 100) }),
      ),
    );
    return svg(
      "g",
      { class: "move", "data-colour": colourOf(colour) },
      line([[x, y], ...move.path], { class: "hops" }),
      ring,
    );
  }
}
