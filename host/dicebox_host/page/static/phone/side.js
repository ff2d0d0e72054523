// One player's side of the screen: the big place to roll, and the buttons under it. Its buttons are made
// once, so that a finger or the keyboard's focus stays on them while the game goes on.

import { html, icon, redraw, say, times } from "../dom.js";
import { face, token } from "../faces.js";
import { words } from "../words.js";
import { hand, picture } from "./pictures.js";
import { pressable, touchable } from "./presses.js";

const FLASHING_FACES = 4; // phone-motion.css shows this many in turn while a die tumbles
const LONG_NAME = 9; // characters; a longer one is set smaller

function colourIn(element, player) {
  if (player) element.dataset.colour = player.colour;
  else delete element.dataset.colour;
}

function drawDie(die) {
  if (!die) return html("span", { class: "die unrolled" }, hand());
  const faces =
    die.face === null ? times(FLASHING_FACES, (at) => die.sides[at % die.sides.length]) : [die.face];
  return html(
    "span",
    { class: `die ${die.face === null ? "tumbling" : "landed"}`, "data-colour": die.by?.colour },
    faces.map(face),
    die.by && token(die.by.colour),
    die.steps > 0 &&
      html(
        "span",
        { class: "steps" },
        times(die.steps, () => html("i")),
      ),
  );
}

const drawChefs = ([rolled, goal]) =>
  times(goal, (at) => html("i", { class: at < rolled && "reached" }, icon("chef")));

/** Gives the side's element, and the function that draws a side of the scene in it. */
export function makeSide() {
  const who = html("span", { class: "who" });
  const text = html("span", { class: "text" });
  const sign = html("span", { class: "sign-place" });
  const die = html("span", { class: "die-place" });
  const chefs = html("span", { class: "chefs" });
  const cheer = html("span", { class: "cheer" });
  const hints = [html("span", { class: "tap" }, hand()), html("span", { class: "walk" }, picture("step"))];
  const middle = html("span", { class: "middle" }, sign, die, hints, cheer);
  const inside = html("span", { class: "inside" }, who, text, middle, chefs);
  const roll = pressable(html("button", { type: "button", class: "roll" }, inside));
  // Otherwise the browser turns each tap into mouse events too, and the next touch waits for those.
  roll.addEventListener("touchstart", (event) => event.preventDefault());
  const gotOne = pressable(
    html("button", { type: "button", class: "got-one", "data-button": "got-it", "data-action": "score" }),
  );
  const bug = touchable(html("button", { type: "button", class: "bug" }), "flip_bug");
  const under = html("div", { class: "under" }, bug, gotOne);
  const element = html("div", { class: "side" }, html("div", { class: "facing" }, roll, under));

  function draw(side, scene) {
    const { player, scorer } = side;
    colourIn(roll, player);
    Object.assign(element.dataset, {
      role: side.role ?? "",
      ready: side.ready,
      moving: side.moving,
      picture: side.picture ?? "",
    });
    Object.assign(roll.dataset, { button: side.button, action: side.action });
    roll.ariaLabel = [player?.name, side.text, words("phone.roll")].filter(Boolean).join(", ");
    redraw(who, [player, side.wanted, side.button], () => [
      player && token(player.colour),
      player && html("b", {}, player.name),
      side.button === "chef" && !scene.chefs && html("i", {}, icon("chef")),
      side.wanted && html("i", {}, icon(side.wanted)),
    ]);
    who.dataset.long = player?.name.length > LONG_NAME;
    say(text, side.text);
    redraw(sign, side.picture, () => [side.picture && picture(side.picture)]);
    redraw(die, side.die, () => [drawDie(side.die)]);
    redraw(chefs, scene.chefs, () => (scene.chefs ? drawChefs(scene.chefs) : []));
    const cheered = scene.chefs && scene.cheered?.seat !== player.seat ? null : scene.cheered;
    redraw(cheer, cheered, () => [
      cheered && html("i", { "data-colour": cheered.colour }, icon("star"), token(cheered.colour)),
    ]);

    gotOne.hidden = !scorer;
    if (scorer) {
      colourIn(gotOne, side.may_score && scorer);
      gotOne.ariaLabel = `${words("phone.got-one")} ${words("phone.got-one-for", scorer)}`;
      gotOne.ariaDisabled = !side.may_score;
      redraw(gotOne, [scorer, side.may_score], () => [
        html("i", { class: "ring" }, icon("star")),
        html(
          "span",
          {},
          html("b", {}, words("phone.got-one")),
          html("small", {}, side.may_score && token(scorer.colour), words("phone.hold")),
        ),
      ]);
    }
    bug.hidden = !scene.bug;
    bug.disabled = scene.bug === "asking";
    redraw(bug, scene.bug, () => [
      html("i", {}, icon("robot-bug"), icon(scene.bug === "up" ? "down" : "up")),
      html("b", {}, words(scene.bug === "up" ? "phone.thaw" : "phone.freeze")),
    ]);
  }
  return { element, roll, draw };
}
