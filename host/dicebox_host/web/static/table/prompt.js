// The bar under the board: what to do now, and the buttons that do it.

import { marks } from "../box/standing.js";
import { art, find, html, icon, redraw, svg, times } from "../dom.js";
import { act, at } from "./offers.js";
import { advise, colourOf, nameOf, REMEDIES } from "./words.js";

/** What is left of a roll in the kitchen, for those who can't read. */
function tokens({ move, left }) {
  if (!left) return null;
  const piece =
    move.face === "any"
      ? icon("question")
      : svg("svg", { class: "long", viewBox: "-95 -22 190 44" }, art(move.face, at([0, 0])));
  return html(
    "span",
    { class: "tokens", role: "img", "aria-label": `${left.steps} steps left` },
    left.steps > 0 &&
      html(
        "i",
        {},
        times(left.steps, () => icon("step")),
      ),
    left.may_turn && html("i", {}, icon("turn"), piece),
  );
}

function choice(action, picture, words, label = words) {
  return html(
    "button",
    {
      class: `big ${action.do}`,
      "data-action": action.id,
      "data-colour": action.do === "roll" && colourOf(action.seat),
      "aria-label": label,
      click: (event) => event.currentTarget.ariaDisabled === "true" || act(action),
    },
    icon(picture),
    html("span", {}, words),
  );
}

/** A person's ROLL stays in its place while it can't be used, so that a hammering finger hits nothing else. */
function rollingSeats(layout, view) {
  const people = layout.players.filter(({ player }) => player === "person").map(({ seat }) => seat);
  if (view.status !== "playing") return [];
  return people.length === 1
    ? people
    : view.rollers.map(({ seat }) => seat).filter((s) => people.includes(s));
}

export function showPrompt(layout, view, standing) {
  const [seat, words, how] = advise(view, standing);
  const bar = find("#prompt");
  bar.dataset.colour = seat ? colourOf(seat) : "";
  bar.classList.toggle("frozen", Boolean(view.frozen) && view.status === "playing");
  const race = view.racing && standing.race;
  redraw(find("#count"), race, () => [race && marks("chef", race.chefs, race.of, "chefs")]);
  redraw(find("#advice"), [words, how, view.left], () => [
    html("b", {}, words),
    html("div", {}, tokens(view), how && html("span", { class: "how" }, how)),
  ]);

  const seats = rollingSeats(layout, view);
  const others = view.actions.filter((action) => action.do === "done" || action.do in REMEDIES);
  redraw(find("#others"), others, () =>
    others.map((action) =>
      action.do === "done"
        ? choice(action, "tick", "Done")
        : choice(action, "robot-bug", REMEDIES[action.do][0]),
    ),
  );
  redraw(find("#rolls"), seats, () =>
    seats.map((each) => {
      const roll = { id: `roll-${each}`, do: "roll", seat: each };
      return choice(roll, "die", "Roll", `Roll for ${nameOf(each)}`);
    }),
  );
  for (const button of find("#rolls").children) {
    button.ariaDisabled = !view.actions.some((action) => action.id === button.dataset.action);
  }
}

/** Space rolls, wherever it has no other meaning. */
export function rollOnSpace() {
  addEventListener("keydown", (event) => {
    const roll = find("#rolls [aria-disabled=false]");
    if (event.key !== " " || document.body.dataset.view !== "table") return;
    if (event.target.closest("button, [role=button], dialog")) return;
    event.preventDefault();
    if (!event.repeat) roll?.click();
  });
}
