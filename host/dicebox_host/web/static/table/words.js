// What the page says about the table: whose move it is, and what has just happened.

import { capital } from "../dom.js";
import { parts } from "../live.js";

export const SITTERS = {
  person: "Person",
  young: "Young child",
  weak: "Easy bot",
  strong: "Clever bot",
  nobody: "Nobody",
};
/** For each thing that can be done for the bug: the button, the trouble, and the news afterwards. */
export const REMEDIES = {
  nudge: ["Nudge it", "The bug is stuck!", "A nudge, and off it goes"],
  right: ["Turn it over", "The bug has fallen over!", "The bug is back on its feet"],
  shake: ["Shake it out", "The bug is stuck in a loop!", "The bug is shaken loose"],
  battery: ["New battery", "The bug is getting tired", "The bug has a new battery"],
};

export const colourOf = (seat) => parts.colours[seat - 1];
export const nameOf = (seat) => capital(colourOf(seat));

const NEWS = {
  "sent-back": ({ seat }) => `Oh no! ${nameOf(seat)}'s beetle goes back to the start`,
  shifted: ({ seat }) => `${nameOf(seat)}'s beetle was pushed to another space`,
  reached: ({ seat, place }) =>
    `${nameOf(seat)} ${place === "hole" ? "is home!" : `gets the ${place}. Yum!`}`,
  "too-late": ({ seat }) => `Just too late, ${nameOf(seat)}!`,
  "taken-back": ({ seat }) => `${nameOf(seat)}'s last score is taken back`,
  lapsed: ({ seat }) => `${nameOf(seat)} rolled again without moving`,
  mended: ({ remedy }) => REMEDIES[remedy]?.[2],
};

/** Nothing, if the board tells it well enough. */
export const tell = (news) => NEWS[news.what]?.(news);

function adviseMove({ move, left, actions }) {
  const name = nameOf(move.seat);
  const mine = actions.some((action) => action.seat === move.seat);
  if (!left) return [`${name} rolled ${move.face}`, mine && "Tap a ring to move there"];
  const face = move.face === "any" ? "a “?”" : `a ${move.face}`;
  const may = (deed) => actions.some((action) => action.do === deed);
  const taps = [may("walk") && "a square", may("turn") && (move.face === "any" ? "any cutlery" : face)];
  const how = taps.some(Boolean) ? `Tap ${taps.filter(Boolean).join(" or ")}` : "There is no way on";
  return [`${name} rolled ${face}`, mine && how];
}

function adviseRoll({ seat, die }, { actions, racing }, { race }) {
  const name = nameOf(seat);
  const mine = actions.some((action) => action.seat === seat);
  if (racing) return [`Run, ${name}, run!`];
  if (race && die === "chef") return [`${name} is the chef`, mine && "Roll to start the race"];
  if (die === "chef") return [`${name} rolls for the chef`, "A chef ends the turn"];
  return [mine ? `Your turn, ${name}!` : `${name}'s turn`];
}

/** The seat that it is about, a line, and perhaps a smaller line. */
export function advise(view, standing) {
  const remedy = view.actions.find((action) => action.do in REMEDIES);
  if (view.status === "won") return [view.winner, `${nameOf(view.winner)} wins!`];
  if (view.status === "paused") return [0, "Paused", "Tap MENU on the box to go on"];
  if (view.status !== "playing")
    return [0, "The box is in its lobby", "UNDO on the box goes back to this game"];
  if (remedy && remedy.do !== "battery") return [0, REMEDIES[remedy.do][1]];
  if (view.frozen) return [0, "Freeze!", "Wait until the bug has gone down"];
  const ahead = view.scores.find(({ table, box }) => box > table);
  if (ahead && !view.move)
    return [ahead.seat, `${nameOf(ahead.seat)} has a point too many`, "UNDO on the box takes it back"];
  if (view.move) return [view.move.seat, ...adviseMove(view)];
  const roller = view.rollers.find(({ die }) => die !== "chef") ?? view.rollers[0];
  return roller ? [roller.seat, ...adviseRoll(roller, view, standing)] : [0, standing.headline];
}
