// Turns fingers, keys and a screen reader's clicks into presses of the box's buttons.

import { send } from "../live.js";
import { trigger } from "../sound.js";

const SAME_TOUCH_MS = 500; // some screen readers send a touch before their click

const held = new Map(); // the button that each finger or key holds down

export function act(action, seat = 0) {
  trigger(action);
  send({ do: "act", action, seat });
}

function press(finger, button) {
  if (held.has(finger)) return;
  held.set(finger, button);
  trigger(button);
  send({ do: "press", button, down: true });
}

function letGo(finger) {
  const button = held.get(finger);
  if (held.delete(finger) && ![...held.values()].includes(button)) send({ do: "press", button, down: false });
}

// A finger may lift anywhere, and a page that is hidden never hears that it did.
for (const lift of ["pointerup", "pointercancel"]) addEventListener(lift, (event) => letGo(event.pointerId));
addEventListener("keyup", (event) => letGo(event.code));
addEventListener("blur", () => [...held.keys()].forEach(letGo));

/**
 * Makes `element` press the button in its data-button for as long as a finger, Space or Enter is down.
 * Two fingers at once give no click, so this listens to the pointers. A screen reader gives only a click,
 * and can't hold, so that asks for the action in data-action.
 */
export function pressable(element) {
  element.addEventListener("pointerdown", (event) => {
    if (event.button === 0) press(event.pointerId, element.dataset.button);
  });
  for (const stroke of ["keydown", "keyup"]) {
    element.addEventListener(stroke, (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      if (stroke === "keydown" && !event.repeat) press(event.code, element.dataset.button);
    });
  }
  element.addEventListener("click", (event) => {
    if (event.detail === 0) act(element.dataset.action);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  return element;
}

/** Makes `element` do an action as a finger comes down on it, even while other fingers are on the screen. */
export function touchable(element, action) {
  let touchedAt = -SAME_TOUCH_MS;
  element.addEventListener("pointerdown", (event) => {
    touchedAt = event.timeStamp;
    if (event.button === 0 && !element.disabled) act(action);
  });
  element.addEventListener("click", (event) => {
    if (event.detail === 0 && event.timeStamp - touchedAt >= SAME_TOUCH_MS) act(action);
  });
  return element;
}

/** Each key in `buttons`, by its code, presses a button wherever the focus is, while `active` says so. */
export function pressByKeys(buttons, active) {
  addEventListener("keydown", (event) => {
    const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    if (event.code in buttons && plain && active()) press(event.code, buttons[event.code]);
  });
}
