// The box's buttons and lamps. Any number of fingers and keys may hold them at once.

import { find, html, icon } from "../dom.js";
import { follow, send } from "../live.js";

const SEATS = [1, 2, 3, 4];
const KEYS = {
  "roll-1": "a",
  "got-it-1": "s",
  "roll-2": "d",
  "got-it-2": "f",
  "roll-3": "h",
  "got-it-3": "j",
  "roll-4": "k",
  "got-it-4": "l",
  menu: "m",
  undo: "u",
};

const holders = new Map(); // a pointer or a key, and the button that it holds

const isHeld = (button) => [...holders.values()].includes(button);

function press(holder, button) {
  if (holders.has(holder)) return;
  if (!isHeld(button)) send({ do: "press", button, down: true });
  holders.set(holder, button);
}

function release(holder) {
  const button = holders.get(holder);
  if (holders.delete(holder) && !isHeld(button)) send({ do: "press", button, down: false });
}

function releaseAll() {
  for (const holder of [...holders.keys()]) release(holder);
}

function makeButton(name, kind, label, ...face) {
  return html(
    "button",
    {
      class: `key ${kind}`,
      "data-button": name,
      "aria-label": label,
      "aria-keyshortcuts": KEYS[name],
      pointerdown(event) {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        press(event.pointerId, name);
      },
      contextmenu: (event) => event.preventDefault(), // a long touch is a hold
      click(event) {
        if (event.detail !== 0 || event.pointerType) return; // a screen reader clicks with no pointer
        press("reader", name);
        release("reader");
      },
    },
    ...face,
    html("kbd", {}, KEYS[name].toUpperCase()),
  );
}

function buttonOfKey(event) {
  if (event.key === " " || event.key === "Enter") return event.target.dataset.button;
  // By the letter, so that the labels are right on AZERTY; by the place where the letters aren't Latin.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
  return Object.keys(KEYS).find((name) => KEYS[name] === letter.toLowerCase());
}

function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      releaseAll(); // macOS reports no key going up while Command is down
      return;
    }
    const button = !event.target.closest("select, dialog") && buttonOfKey(event);
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, button);
  });
  addEventListener("keyup", (event) => {
    if (holders.has(event.code)) event.preventDefault(); // or Space would click as well
    release(event.code);
  });
}

export function workButtons() {
  const pods = SEATS.map((seat) =>
    html(
      "div",
      { class: `pod pod-${seat}` },
      makeButton(`roll-${seat}`, "roll", `Seat ${seat} ROLL`, icon("die"), html("span", {}, "ROLL")),
      makeButton(`got-it-${seat}`, "got-it", `Seat ${seat} GOT IT`, icon("star"), html("span", {}, "GOT IT")),
      html("b", { class: "badge" }, seat),
    ),
  );
  find("#rig").append(...pods);
  find("#case-keys").prepend(makeButton("menu", "flat", "MENU", "MENU"));
  find("#case-keys").append(makeButton("undo", "flat", "UNDO", "UNDO"));

  listenToKeys();
  for (const end of ["pointerup", "pointercancel", "lostpointercapture"]) {
    addEventListener(end, (event) => release(event.pointerId));
  }
  for (const end of ["blur", "pagehide", "visibilitychange"]) addEventListener(end, releaseAll);

  follow(["colours", "lamps"], (colours, lamps) => {
    pods.forEach((pod, index) => {
      pod.dataset.colour = colours[index];
      pod.classList.toggle("lit", lamps.includes(index + 1));
    });
  });
  follow(["active"], (active) => {
    for (const key of document.querySelectorAll("[data-button]")) {
      key.classList.toggle("down", active.includes(key.dataset.button));
    }
  });
}
