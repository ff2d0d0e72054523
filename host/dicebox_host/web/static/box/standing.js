// Puts the box's state in words: the headline, the scores, the latest events, and what the buttons do.

import { find, html, icon, redraw, say, times } from "../dom.js";
import { follow } from "../live.js";

export const marks = (name, reached, count, label) =>
  html(
    "span",
    { class: "marks", role: "img", "aria-label": `${reached} of ${count} ${label}` },
    times(count, (index) => html("i", { class: index < reached ? "reached" : "" }, icon(name))),
  );

function seatRow({ seat, young, score, wanted }, { target, turn }, colours) {
  return html(
    "li",
    { "data-seat": seat, "data-colour": colours[seat - 1], "aria-current": seat === turn },
    html("b", { class: "badge" }, seat),
    target ? marks("star", score, target, "points") : icon(young ? "young" : "person"),
    target > 0 && young && icon("young"),
    wanted && html("span", { class: "wanted", role: "img", "aria-label": `next: ${wanted}` }, icon(wanted)),
  );
}

export function showStanding() {
  follow(["standing", "colours"], (standing, colours) => {
    const { place, frozen, title, headline, seats, target, turn, race } = standing;
    Object.assign(document.body.dataset, { place, frozen });
    find("#standing").dataset.colour = colours[turn - 1] ?? "";
    say(find("#title"), title);
    say(find("#headline"), headline);
    redraw(find("#scores"), [seats, target, turn, colours], () =>
      seats.map((seat) => seatRow(seat, standing, colours)),
    );
    redraw(find("#chefs"), race, () => [race && marks("chef", race.chefs, race.of, "chefs")]);
  });
  follow(["events", "colours"], (events, colours) => {
    const lines = events.map(({ seat, text }) => html("li", { "data-colour": colours[seat - 1] }, text));
    find("#events").replaceChildren(...lines.reverse());
  });
}

export function showCaptions() {
  follow(["standing"], ({ captions }) => {
    redraw(find("#captions"), captions, () =>
      captions.map(([gesture, words]) => {
        const button = gesture.replace(" held", "");
        const name = html("b", {}, button.toUpperCase());
        return [html("dt", {}, name, button !== gesture && " hold"), html("dd", {}, words)];
      }),
    );
  });
}
