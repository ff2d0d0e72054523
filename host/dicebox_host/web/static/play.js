// The simulator's page: chooses between its three views, and starts each part of it.

import { workButtons } from "./box/buttons.js";
import { soundBuzzer } from "./box/buzzer.js";
import { workGates } from "./box/gates.js";
import { showPanels } from "./box/panels.js";
import { showCaptions, showStanding } from "./box/standing.js";
import { find, say } from "./dom.js";
import { connect, follow, parts, send } from "./live.js";
import { offerGames } from "./table/chooser.js";
import { explain } from "./table/how-to.js";
import { showTable } from "./table/table.js";

const REFUSAL_MS = 3000;

function turnTo(view) {
  document.body.dataset.view = view;
  find("#back").hidden = !(view === "choose" && parts.layout);
  scrollTo(0, 0);
}

showPanels();
showStanding();
showCaptions();
soundBuzzer("sound", true);
workButtons();
workGates();
offerGames();
showTable(() => turnTo("choose"));

find("#games").addEventListener("click", () => turnTo("choose"));
find("#back").addEventListener("click", () => turnTo("table"));
find("#help").addEventListener("click", () => explain(parts.layout?.setup.game ?? "box"));
find("#hurry").addEventListener("click", () => send({ do: "hurry", on: !parts.hurrying }));
find("#alone").addEventListener("click", () => {
  send({ do: "clear" });
  turnTo("box");
});

follow(["hurrying"], (on) => find("#hurry").setAttribute("aria-pressed", on));
follow(["layout"], (layout) => {
  document.body.dataset.table = layout !== null;
  if (layout) turnTo("table");
  else if (document.body.dataset.view === "table") turnTo("box");
});

// Somebody who starts a game with the box's own buttons wants the box.
let wasInLobby = true;
follow(["standing"], ({ place }) => {
  const inLobby = place === "lobby" || place === "options";
  if (wasInLobby && !inLobby && !parts.layout) turnTo("box");
  wasInLobby = inLobby;
});

let fading;
function report(trouble, lastsMs) {
  clearTimeout(fading);
  say(find("#trouble"), trouble);
  if (lastsMs) fading = setTimeout(report, lastsMs, "");
}
follow(["refusal"], (refusal) => report(refusal, REFUSAL_MS));
follow(["connected"], (connected) => {
  document.body.dataset.connected = connected;
  report(connected ? "" : "The simulator has stopped. Run dicebox sim again to play on.");
});
connect();
