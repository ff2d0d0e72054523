// The page that only watches a box.

import { soundBuzzer } from "./box/buzzer.js";
import { showPanels } from "./box/panels.js";
import { showStanding } from "./box/standing.js";
import { find, html, say } from "./dom.js";
import { connect, follow, parts } from "./live.js";

showPanels();
showStanding();
soundBuzzer("sound-when-watching", false); // a real box has a buzzer of its own

follow(["lamps", "colours"], (lamps, colours) => {
  const lamp = (colour, index) => {
    const lit = lamps.includes(index + 1);
    const label = `Seat ${index + 1}'s lamp is ${lit ? "lit" : "dark"}`;
    return html("li", { class: lit && "lit", "data-colour": colour, "aria-label": label }, index + 1);
  };
  find("#lamps").replaceChildren(...colours.map(lamp));
});

function showLink() {
  const { connected, status } = parts;
  document.body.dataset.connected = connected;
  const news = status === undefined ? "Waiting for the box" : status || "Watching";
  say(find("#status"), connected ? news : "dicebox has stopped. This is the last that it showed.");
}
follow(["connected"], showLink);
follow(["status"], showLink);
connect();
