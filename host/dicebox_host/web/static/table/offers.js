// Turns the table's legal actions into things on the board that can be clicked or reached by the keyboard.

import { svg } from "../dom.js";
import { send } from "../live.js";

export const act = (action) => send({ do: "act", id: action.id });

export function offer(action, label, ...children) {
  const keydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) act(action);
  };
  const attributes = { role: "button", tabindex: 0, "aria-label": label, "data-action": action.id };
  return svg("g", { class: "offer", ...attributes, click: () => act(action), keydown }, ...children);
}

export const line = (points, attributes) => svg("polyline", { points: points.join(" "), ...attributes });

export const at = ([x, y], scale = 1, degrees = 0) => ({
  transform: `translate(${x} ${y}) rotate(${degrees}) scale(${scale})`,
});
