// The game's screen: its sides, the scores between them, and what is offered after a win.

import { find, html, icon, redraw, say, times } from "../dom.js";
import { token } from "../faces.js";
import { follow, parts, send } from "../live.js";
import { keepAwake } from "../site.js";
import { words } from "../words.js";
import { act, pressByKeys } from "./presses.js";
import { makeSide } from "./side.js";

// Two people can race at one keyboard.
const KEYS = { KeyA: "roll", KeyS: "got-it", KeyL: "chef" };

function scoreOf({ name, colour, score, wins }, { target, place }) {
  const points = target ? words("phone.points", { name, score, target }) : name;
  const cups = place === "won" && wins > 0;
  return html(
    "li",
    { "data-colour": colour },
    html("span", { class: "unseen" }, points, cups && `. ${words("phone.wins", { wins })}`),
    html(
      "span",
      { class: "seen", "aria-hidden": true },
      html("span", { class: "name" }, token(colour), html("b", {}, name)),
      html(
        "span",
        { class: "points" },
        times(target, (at) => html("i", { class: at < score && "reached" })),
      ),
      cups && html("span", { class: "wins" }, icon("cup"), wins),
    ),
  );
}

function ending() {
  const button = (id, kind, click, ...picture) =>
    html("button", { type: "button", id, class: kind, click }, picture, words(`phone.${id}`));
  return html(
    "div",
    { id: "ending" },
    button("again", "pill main", () => send({ do: "start", game: parts.scene.game }), icon("turn")),
    button("another", "pill", () => act("to_lobby"), icon("games")),
    button("undo-win", "plain", () => act("undo_win")),
  );
}

export function showGame() {
  const game = find("#game");
  const tokens = find("#tokens");
  const sides = [makeSide(), makeSide()];
  const end = ending();
  let awake = false;
  game.prepend(...sides.map((side) => side.element), end);
  pressByKeys(KEYS, () => parts.scene?.place === "game");

  follow(["hold"], (hold) => game.style.setProperty("--hold", hold));
  follow(["scene"], (scene) => {
    const before = game.hidden ? undefined : game.dataset.place;
    game.hidden = !scene;
    find("#chooser").hidden = !!scene;
    if (!scene) {
      if (before) find("#what h2").focus({ preventScroll: true });
      return;
    }
    const { place, cue, bug, beat } = scene;
    Object.assign(game.dataset, { place, cue, bug: bug ?? "", beat: beat ?? "", sides: scene.sides.length });
    sides.forEach((side, at) => {
      side.element.hidden = !scene.sides[at];
      if (scene.sides[at]) side.draw(scene.sides[at], scene);
    });
    end.hidden = place !== "won";
    find("#pause").disabled = place === "won";
    const playing = scene.scores.filter((each) => each.playing);
    const shown = playing.map(({ name, colour, score, wins }) => ({ name, colour, score, wins }));
    redraw(tokens, [shown, scene.target, place], () => shown.map((each) => scoreOf(each, scene)));
    const onShow = scene.sides.length === 1 && place !== "won" && scene.sides[0].player?.seat;
    for (const [at, { seat }] of playing.entries()) {
      tokens.children[at].toggleAttribute("data-turn", seat === onShow);
    }
    say(find("#told"), scene.told);
    if (!awake) keepAwake();
    awake = true;
    if (!before || (before === "won" && place !== "won")) sides[0].roll.focus({ preventScroll: true });
  });
}
