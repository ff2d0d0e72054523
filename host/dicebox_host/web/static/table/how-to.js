// A short how-to-play for each game, and one for the box alone.

import { find, html, icon } from "../dom.js";

const KITCHEN = [
  [
    "cheese",
    "Eat the four treats on your menu in order, then run back to the hole. The first one home wins.",
  ],
  ["cockroach", "There is one cockroach for everybody. You take it from wherever the last player left it."],
  [
    "turn",
    "A knife, fork or spoon lets you turn one such piece and take up to 3 steps. " +
      "The question mark lets you turn any piece and take up to 2. Do them in any order.",
  ],
];
const GUIDES = {
  kakerlaloop: [
    "Kakerlaloop",
    ["flag", "Be the first to bring your beetles from the start to the goal, by either path."],
    ["die", "Roll, then tap a ring to move there. If a space is taken, you hop on to the next free one."],
    ["robot-bug", "When the robot bug comes up, everybody freezes until it has gone down again."],
    ["beetle", "A beetle that has been pushed right off the path goes back to the start."],
    ["stump", "Tree stumps are safe. The bug can't reach you up there."],
  ],
  kakerlakak: [
    "Kakerlakak",
    ...KITCHEN,
    ["chef", "You roll twice. Then the next player rolls the chef's die: a blank gives you one more roll."],
  ],
  "kakerlakak-race": [
    "Kakerlakak race",
    ...KITCHEN,
    [
      "chef",
      "The next player is the chef, and rolls to give the command. At “go”, both of you roll as fast as " +
        "you can, until the chef has thrown enough chefs to stop you.",
    ],
  ],
  box: [
    "The box",
    ["person", "Press ROLL at each seat that plays. Press it twice for a young player, who gets more time."],
    ["games", "Tap MENU until the left panel shows your game. GOT IT starts it."],
    ["die", "Roll when your button is lit. Whoever rolls first starts."],
    ["star", "Press GOT IT when you bring a beetle home or reach a treat. UNDO takes it back."],
    ["robot-bug", "In Kakerlaloop, nobody may roll while the bug is up. Tap MENU when it comes or goes."],
  ],
};

export function explain(game) {
  const dialog = find("#how-to");
  const [title, ...steps] = GUIDES[game];
  dialog.replaceChildren(
    html("h2", { id: "how-to-title" }, title),
    html(
      "ol",
      {},
      steps.map(([picture, words]) => html("li", {}, icon(picture), words)),
    ),
    html("button", { class: "big", click: () => dialog.close() }, icon("tick"), "All clear"),
  );
  dialog.onclick = (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (event.x < left || event.x > right || event.y < top || event.y > bottom) dialog.close();
  };
  dialog.showModal();
}
