// The switch for all of a page's sound, and the buzzer, whose tunes are played by the audio clock.

import { icon } from "./dom.js";
import { follow, parts } from "./live.js";
import { recall, remember } from "./site.js";
import { allowSpeech, hush, speak } from "./voice.js";

const LEAD_S = 0.015; // so that the first note isn't already in the past
const EDGE_S = 0.002; // softens the click at each end of a note
const GAIN_A_STEP = 0.016;

let audio;
let on;
let playing;
let triggered; // the name of a tune that a touch has started, until the session sends it too

function play(notes) {
  playing?.stop();
  const start = audio.currentTime + LEAD_S;
  const tone = new OscillatorNode(audio, { type: "square" });
  const level = new GainNode(audio, { gain: 0 });
  const muffle = new BiquadFilterNode(audio, { type: "lowpass", frequency: 4500 });
  let time = start;
  for (const [hz, loudness, endMs] of notes) {
    if (hz) tone.frequency.setValueAtTime(hz, time);
    level.gain.setTargetAtTime(hz ? loudness * GAIN_A_STEP : 0, time, EDGE_S);
    time = start + endMs / 1000;
  }
  level.gain.setTargetAtTime(0, time, EDGE_S);
  tone.connect(level).connect(muffle).connect(audio.destination);
  tone.start(start);
  tone.stop(time + 10 * EDGE_S);
  playing = tone;
}

/** Starts the tune that the session has promised for this button or action, if there is one. */
export function trigger(touch) {
  const tune = parts.triggers?.[touch];
  if (!(tune && on && audio)) return;
  play(tune.notes);
  triggered = tune.name;
}

/** Plays the part "tune" and speaks the part "voice" while `button`, which holds an icon, is switched on. */
export function soundSwitch(button, onAtFirst = true) {
  const memory = onAtFirst ? "sound" : "sound-when-watching";
  on = recall(memory) ?? onAtFirst;
  const show = () => {
    button.setAttribute("aria-pressed", on);
    button.querySelector("svg").replaceWith(icon(on ? "loud" : "quiet"));
  };
  show();
  button.addEventListener("click", () => {
    on = !on;
    remember(memory, on);
    playing?.stop();
    hush();
    show();
  });

  // A browser allows sound only once somebody has touched the page. A finger counts when it lifts.
  const wake = () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext({ latencyHint: "interactive" });
    if (audio.state !== "running") audio.resume();
  };
  for (const touch of ["pointerdown", "pointerup", "keydown"]) addEventListener(touch, wake);
  for (const tap of ["touchend", "click"]) addEventListener(tap, allowSpeech, { once: true });

  follow(["tune"], (tune) => {
    if (tune && on && audio && tune.name !== triggered) play(tune.notes);
    triggered = undefined;
  });
  follow(["voice"], (calls) => (on ? speak(calls) : hush(calls)));
}
