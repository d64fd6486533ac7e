// Keeps the screen on. Browsers offer no wake lock over plain HTTP, but they stay awake for a film
// that has sound, so the page plays a black one with a silent track. It must be unmuted and begun
// by a tap. Safari lets a looping film sleep, so it is rewound instead.
// The film: ffmpeg -f lavfi -i color=s=16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 20
//   -profile:v baseline -movflags +faststart -fflags +bitexact awake.mp4
import { byId } from "./wire.js";

const REWIND_AT_S = 10;
const film = byId("awake");

// A refusal is tried again at the next tap.
const play = () => film.paused && film.play().catch(() => {});

film.ontimeupdate = () => {
  if (film.currentTime > REWIND_AT_S) film.currentTime = 0;
};
addEventListener("click", play, true);
document.addEventListener("visibilitychange", () => (document.hidden ? film.pause() : play()));
