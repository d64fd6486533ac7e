// A unit's own cues, an octave lower and plucked. The phone remembers whether it is muted.
import { recall, remember } from "./memory.js";
import { byId } from "./wire.js";

const cues = JSON.parse(document.body.dataset.cues);
const button = byId("sound");
let audio;
let muted = Boolean(recall("localStorage", "muted"));

button.ariaPressed = !muted;
button.onclick = () => {
  muted = !muted;
  remember("localStorage", "muted", muted ? "yes" : "");
  button.ariaPressed = !muted;
  sound("gain");
};
// A browser allows sound only once it has been tapped.
addEventListener("click", () => (audio ??= new AudioContext()).resume(), true);

export function sound(...names) {
  if (!audio || muted) return;
  let at = audio.currentTime;
  for (const [hertz, ms] of names.flatMap((name) => cues[name] ?? [])) {
    const [note, level] = [new OscillatorNode(audio, { type: "triangle", frequency: hertz / 2 }), new GainNode(audio)];
    level.gain.setValueAtTime(hertz ? 0.3 : 0.001, at).exponentialRampToValueAtTime(0.001, at + ms / 400);
    note.connect(level).connect(audio.destination);
    note.start(at);
    note.stop(at + ms / 400);
    at += ms / 1000;
  }
}
