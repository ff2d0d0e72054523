// Draws Kakerlakak's kitchen, and the moves that may be made in it.

import { art, redraw, svg, times } from "../dom.js";
import { Piece } from "./motion.js";
import { at, line, offer } from "./offers.js";
import { colourOf } from "./words.js";

const TILE = 100;
const RIM = 18;
const STEP_MS = 190;

const square = (size, attributes) =>
  svg("rect", { x: -size / 2, y: -size / 2, width: size, height: size, ...attributes });

export class Kitchen {
  #layout;
  #cutlery;
  #cockroach;
  #runner = svg("g", { class: "runner" }, svg("circle", { r: 36 }), art("cockroach", at([0, 0], 0.82)));
  #target = svg("g", { class: "target" });
  #walks = svg("g");
  #turns = svg("g");

  constructor(layout, view) {
    this.#layout = layout;
    const { side, places, shelves, pieces } = layout;
    const whole = side * TILE + 2 * RIM;
    const tiles = times(side * side, (index) => {
      const shade = ((index % side) + Math.floor(index / side)) % 2 ? "dark" : "light";
      return square(TILE - 3, { class: `tile ${shade}`, rx: 7, ...at(this.#centre(index)) });
    });
    this.#cutlery = pieces.map(({ kind }) => svg("g", { class: "cutlery" }, art(kind)));
    this.#cockroach = new Piece(this.#runner, this.#centre(view.cockroach), -Math.PI / 2);
    this.element = svg(
      "svg",
      {
        class: "kitchen",
        viewBox: `${-RIM} ${-RIM} ${whole} ${whole + 8}`,
        role: "group",
        "aria-label": "The kitchen",
      },
      svg("rect", { class: "rim-side", x: -RIM, y: 8 - RIM, width: whole, height: whole, rx: 28 }),
      svg("rect", { class: "rim", x: -RIM, y: -RIM, width: whole, height: whole, rx: 28 }),
      svg("rect", { class: "grout", x: -3, y: -3, width: side * TILE + 6, height: side * TILE + 6, rx: 12 }),
      tiles,
      shelves.map((shelf) => art("shelf", at(this.#centre(shelf)))),
      this.#walks,
      this.#target,
      svg(
        "g",
        { class: "scenery" },
        Object.entries(places).map(([name, index]) => this.#place(name, index)),
        pieces.map(({ x, y }, index) =>
          svg("g", at([x * TILE, y * TILE]), this.#cutlery[index], svg("circle", { class: "pivot", r: 8 })),
        ),
        this.#runner,
      ),
      this.#turns,
    );
  }

  hear(news) {
    if (news.what !== "walked") return;
    this.#cockroach.walk(
      news.path.slice(1).map((index) => this.#centre(index)),
      STEP_MS,
      0.08,
    );
  }

  show(view) {
    this.#cockroach.glide(this.#centre(view.cockroach));
    this.#cutlery.forEach((piece, index) => {
      piece.classList.toggle("north-south", view.north_south[index]);
    });

    const seat = view.move?.seat ?? view.rollers.find(({ die }) => die !== "chef")?.seat;
    this.element.dataset.colour = seat ? colourOf(seat) : "";
    const menu = this.#layout.menus.find((each) => each.seat === seat)?.menu;
    const wanted = menu?.[view.scores.find((score) => score.seat === seat).table];
    redraw(this.#target, [wanted], () => [
      wanted && svg("g", at(this.#centre(this.#layout.places[wanted])), svg("circle", { r: 44 })),
    ]);

    const offered = (deed) => view.actions.filter((action) => action.do === deed);
    redraw(this.#walks, offered("walk"), () =>
      offered("walk").map((walk) => this.#walk(walk, view.cockroach)),
    );
    redraw(this.#turns, offered("turn"), () => offered("turn").map((turn) => this.#turn(turn, view)));
  }

  #centre(index) {
    const { side } = this.#layout;
    return [((index % side) + 0.5) * TILE, (Math.floor(index / side) + 0.5) * TILE];
  }

  #place(name, index) {
    const plate = name !== "hole" && [
      svg("circle", { class: "plate", r: 37 }),
      svg("circle", { class: "plate-well", r: 29 }),
    ];
    return svg("g", at(this.#centre(index)), plate, art(name, at([0, 0], plate ? 0.74 : 0.95)));
  }

  #walk(action, from) {
    const { side, places } = this.#layout;
    const centre = this.#centre(action.square);
    const place = Object.keys(places).find((name) => places[name] === action.square);
    const where = `row ${Math.floor(action.square / side) + 1}, column ${(action.square % side) + 1}`;
    const route = [from, ...action.path].map((index) => this.#centre(index));
    return offer(
      action,
      `Walk to ${place ? `the ${place}` : where}`,
      square(TILE - 3, { class: "reach", rx: 7, ...at(centre) }),
      line(route, { class: "route" }),
      art("step", { class: "footprints", ...at(centre, 0.34) }),
    );
  }

  #turn(action, view) {
    const { kind, x, y } = this.#layout.pieces[action.piece];
    const lies = view.north_south[action.piece] ? 90 : 0;
    return offer(
      action,
      `Turn the ${kind} below row ${y}, right of column ${x}`,
      svg(
        "g",
        at([x * TILE, y * TILE]),
        art(kind, { class: "ghost", ...at([0, 0], 1, 90 - lies) }),
        svg("rect", { class: "grip", x: -92, y: -14, width: 184, height: 28, ...at([0, 0], 1, lies) }),
        svg("circle", { class: "grip", r: 34 }),
        svg("circle", { class: "knob", r: 19 }),
        art("turn", { class: "knob-sign", ...at([0, 0], 0.25) }),
      ),
    );
  }
}
