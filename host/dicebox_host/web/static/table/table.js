// Shows the table: the players, the board, the news and the ending. Every rule stays with the server.

import { find, html, icon, redraw, times } from "../dom.js";
import { follow, send } from "../live.js";
import { Kitchen } from "./kitchen.js";
import { rollOnSpace, showPrompt } from "./prompt.js";
import { colourOf, nameOf, SITTERS, tell } from "./words.js";
import { Yard } from "./yard.js";

const CONFETTI = 48;

function playerCard({ seat, player }, layout, view, isUp, isChef) {
  const reached = view.scores.find((score) => score.seat === seat).table;
  const team = view.beetles?.filter((beetle) => beetle.seat === seat); // it may wear two colours
  const colourAt = (index) =>
    colourOf(team?.[Math.floor((index * team.length) / layout.needed)].colour ?? seat);
  const sitter = layout.setup.young.includes(seat) ? "young" : player;
  const menu = layout.menus?.find((each) => each.seat === seat).menu;
  const goals = (menu ?? times(layout.needed, () => "beetle")).map((name, index) =>
    html(
      "i",
      {
        "data-colour": colourAt(index),
        class: index < reached ? "reached" : index === reached ? "next" : "",
      },
      icon(name),
    ),
  );
  const progress = `${reached} of ${layout.needed}${menu?.[reached] ? `; next: ${menu[reached]}` : ""}`;
  return html(
    "li",
    { "data-seat": seat, "data-colour": colourOf(seat), "aria-current": isUp },
    html("span", { class: "face" }, icon(sitter), isChef && html("i", { class: "hat" }, icon("chef"))),
    html("span", { class: "name" }, html("b", {}, nameOf(seat)), ` ${SITTERS[sitter]}`),
    html("span", { class: `goals ${menu ? "menu" : "home"}`, role: "img", "aria-label": progress }, goals),
  );
}

function showPlayers(layout, view) {
  const chef = view.rollers.find(({ die }) => die === "chef")?.seat;
  const up = view.winner ?? view.move?.seat ?? view.rollers[0]?.seat;
  redraw(find("#players"), [layout.number, view.scores, up, chef], () =>
    layout.players.map((player) =>
      playerCard(player, layout, view, player.seat === up, player.seat === chef),
    ),
  );
}

function confetti(layout) {
  return times(CONFETTI, (index) => {
    const scrap = html("i", { "data-colour": colourOf(layout.players[index % layout.players.length].seat) });
    scrap.style.setProperty("--across", Math.random());
    scrap.style.setProperty("--whim", Math.random());
    return scrap;
  });
}

function showEnding(layout, { status, winner }, chooseAnother) {
  const ending = find("#ending");
  const { setup, board } = layout;
  const players = Object.fromEntries(layout.players.map(({ seat, player }) => [seat, player]));
  const again = () => send({ do: "lay", game: setup.game, players, options: setup, board });
  ending.hidden = status !== "won";
  redraw(ending, [layout.number, winner], () => [
    winner && confetti(layout),
    winner &&
      html(
        "div",
        { class: "card", "data-colour": colourOf(winner) },
        icon("cup"),
        html("h2", {}, `${nameOf(winner)} wins!`),
        html("button", { class: "big", click: again }, icon("turn"), "Play again"),
        html("button", { class: "link", click: chooseAnother }, "Another game"),
      ),
  ]);
}

export function showTable(chooseAnother) {
  let board;
  let laid;
  let heard;
  follow(["layout", "view", "standing"], (layout, view, standing) => {
    if (!layout) return;
    if (layout.number !== laid) {
      laid = layout.number;
      heard = view.news.at(-1)?.n ?? 0;
      board = new (layout.tracks ? Yard : Kitchen)(layout, view);
      find("#board").replaceChildren(board.element);
      find("#news").replaceChildren();
    }
    for (const news of view.news.filter(({ n }) => n > heard)) {
      heard = news.n;
      board.hear(news, view);
      const words = tell(news);
      if (words) find("#news").replaceChildren(html("span", {}, news.place && icon(news.place), words));
    }
    Object.assign(find("#table").dataset, { status: view.status, game: layout.setup.game });
    board.show(view);
    showPlayers(layout, view);
    showPrompt(layout, view, standing);
    showEnding(layout, view, chooseAnother);
  });
  rollOnSpace();
}
