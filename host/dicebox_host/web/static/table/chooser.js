// Lets people choose a game, its options, and who sits where.

import { art, capital, find, html, icon, svg } from "../dom.js";
import { follow, parts, send } from "../live.js";
import { explain } from "./how-to.js";
import { SITTERS } from "./words.js";

const BLURBS = {
  kakerlaloop: "Get your beetles across the yard. Look out for the robot bug!",
  kakerlakak: "Turn the cutlery, find a way through, and eat your menu in order.",
  "kakerlakak-race": "The same kitchen, with no waiting. Run until the chef shouts stop!",
};
const OPTION_NAMES = {
  goal: "Beetles to win",
  colours: "Colours each",
  chefs: "Chefs to stop",
  menus: "Menus",
  scoring: "The box scores",
  board: "Board",
};
// Each is a list of [art, x, y, scale, turn, colour], on a card 240 by 150.
const COVERS = {
  kakerlaloop: [
    ["leaf", 16, 18, 0.7, 40, "#4fa648"],
    ["leaf", 228, 140, 0.7, -140, "#4fa648"],
    ["flower", 214, 22, 0.2, 0, "#fff"],
    ["flower", 22, 128, 0.16, 20, "#fff"],
    ["tuft", 92, 22, 0.16, 0, "#5ba644"],
    ["tuft", 128, 134, 0.16, 0, "#5ba644"],
    ["stump", 178, 58, 0.56, 0],
    ["beetle", 178, 58, 0.44, 160, "#ff6fb1"],
    ["beetle", 166, 116, 0.42, 20, "#ffc931"],
    ["beetle", 126, 34, 0.36, -40, "#5590ff"],
    ["robot-bug", 76, 84, 1.05, 8],
  ],
  kakerlakak: [
    ["fork", 92, 24, 0.72, 0],
    ["spoon", 26, 88, 0.6, 90],
    ["knife", 150, 130, 0.72, 180],
    ["cheese", 194, 64, 0.68, 0],
    ["cockroach", 106, 78, 0.92, -8],
  ],
  "kakerlakak-race": [
    ["step", 22, 118, 0.2, 80, "#d9895f"],
    ["step", 48, 112, 0.2, 76, "#d9895f"],
    ["step", 74, 105, 0.2, 72, "#d9895f"],
    ["chef", 50, 50, 0.72, -14],
    ["chocolate", 208, 46, 0.58, 0],
    ["cockroach", 138, 86, 0.92, -20],
  ],
};

const sitters = { 1: "person", 2: "weak", 3: "nobody", 4: "nobody" };

const menu = (attributes, choices, chosen) =>
  html(
    "select",
    attributes,
    choices.map(([value, words]) => html("option", { value, selected: value === chosen }, words)),
  );

function lay(game, chosen) {
  const seats = Object.keys(sitters).filter((seat) => sitters[seat] !== "nobody");
  const young = seats.filter((seat) => sitters[seat] === "young");
  const players = Object.fromEntries(
    seats.map((seat) => [seat, young.includes(seat) ? "person" : sitters[seat]]),
  );
  const { board, ...options } = chosen;
  send({ do: "lay", game, players, board, options: { ...options, young: young.map(Number) } });
}

function gameCard({ game, title, boards, options }) {
  const chosen = {};
  const rows = Object.entries({ ...options, board: boards })
    .filter(([, values]) => values.length > 1)
    .map(([name, values]) => {
      const change = (event) => {
        chosen[name] = values.find((value) => String(value) === event.target.value);
      };
      const choices = values.toSorted().map((value) => [value, value]);
      return html("label", {}, OPTION_NAMES[name] ?? name, menu({ name, change }, choices, values[0]));
    });
  const cover = COVERS[game].map(([name, x, y, scale, turn, color]) =>
    art(name, { transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})`, color }),
  );
  return html(
    "article",
    { class: "card game", "data-game": game },
    html(
      "button",
      { class: "cover", "aria-label": `Play ${title}`, click: () => lay(game, chosen) },
      svg("svg", { viewBox: "0 0 240 150", "aria-hidden": true }, cover),
      html("b", {}, title),
      html("span", {}, BLURBS[game]),
      html("i", {}, icon("play")),
    ),
    html("button", { class: "link", click: () => explain(game) }, "Rules"),
    html("details", {}, html("summary", { class: "link" }, "Options"), rows),
  );
}

function sitterTile(seat, colour) {
  const change = (event) => {
    sitters[seat] = event.target.value;
    tile.querySelector(".icon").replaceWith(icon(sitters[seat]));
    tile.dataset.sitter = sitters[seat];
  };
  const tile = html(
    "label",
    { class: "card sitter", "data-colour": colour, "data-sitter": sitters[seat] },
    icon(sitters[seat]),
    html("span", {}, html("b", { class: "badge" }, seat), capital(colour)),
    menu({ "aria-label": `Seat ${seat}`, change }, Object.entries(SITTERS), sitters[seat]),
  );
  return tile;
}

export function offerGames() {
  follow(["games"], (games) => find("#shelf").replaceChildren(...games.map(gameCard)));
  follow(["colours"], (colours) => {
    find("#sitters").replaceChildren(...colours.map((colour, index) => sitterTile(index + 1, colour)));
  });
  let demos = 0;
  find("#demo").addEventListener("click", () => {
    const { game } = parts.games[demos++ % parts.games.length];
    send({ do: "lay", game, players: { 1: "strong", 2: "weak", 3: "strong", 4: "weak" } });
  });
}
