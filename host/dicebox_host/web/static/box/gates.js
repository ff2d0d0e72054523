// The controls that send the bug through a gate, for a box with no table.

import { find, html, icon } from "../dom.js";
import { follow, send } from "../live.js";

function makeLoop(gate) {
  const go = (way, label) =>
    html(
      "button",
      {
        class: "pill",
        "aria-label": `Bug ${way} loop ${gate.toUpperCase()}`,
        click: () => send({ do: "bug", way, gate }),
      },
      icon(way),
      label,
    );
  const beam = (name) => html("i", { class: `beam ${name}`, "data-beam": `${gate}-${name}` });
  return html(
    "div",
    { class: "loop" },
    html("b", {}, gate.toUpperCase()),
    html("div", { class: "tube", "data-gate": gate }, beam("inner"), beam("outer"), icon("robot-bug")),
    go("up", "Up"),
    go("down", "Down"),
  );
}

export function workGates() {
  const loops = find("#loops");
  const roam = find("#roam");
  loops.append(makeLoop("a"), makeLoop("b"));
  roam.addEventListener("change", () => send({ do: "roam", on: roam.checked }));

  follow(["bug"], ({ roams, passage }) => {
    roam.checked = roams;
    // Not `disabled`, which would take the keyboard's focus away.
    for (const button of loops.querySelectorAll("button")) button.ariaDisabled = passage !== null;
    for (const tube of loops.querySelectorAll(".tube")) {
      tube.dataset.way = passage?.gate === tube.dataset.gate ? passage.way : "";
    }
  });
  follow(["active"], (active) => {
    for (const beam of document.querySelectorAll("[data-beam]")) {
      beam.classList.toggle("blocked", active.includes(beam.dataset.beam));
    }
  });
}
