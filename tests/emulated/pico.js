// node pico.js BOOTROM FLASH RING_GPIO BUTTON_GPIO: a Pico with a button and a ring.
// Each line of JSON that it reads is one stretch of time, and it answers with what happened.
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { GPIOPinState } from "rp2040js";
import { Chip } from "./chip.js";

const LONG_PULSE_NS = 500; // a WS2812 takes a longer one for a 1
const LATCH_NS = 280_000; // and shows what it has been sent after so long a rest

const [romPath, flashPath, ringGpio, buttonGpio] = process.argv.slice(2);
const bootrom = new Uint32Array(new Uint8Array(readFileSync(romPath)).buffer);

let chip;
let frames = [];
let wasReset = false;

const nowMs = () => chip.mcu.clock.nanos / 1e6;

function watchRing({ clock, gpio }) {
  let [bits, roseNs] = ["", 0];
  const latch = clock.createAlarm(() => {
    const bytes = (bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2));
    if (bytes.length) frames.push([nowMs(), Buffer.from(bytes).toString("hex")]);
    bits = "";
  });
  gpio[ringGpio].addListener((state, before) => {
    if (state === GPIOPinState.High) {
      roseNs = clock.nanos;
    } else if (before === GPIOPinState.High) {
      bits += clock.nanos - roseNs > LONG_PULSE_NS ? "1" : "0";
      latch.schedule(LATCH_NS);
    }
  });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { ms, slowdown, button, usb, cut, power } = JSON.parse(line);
  if (!chip) {
    chip = new Chip(bootrom, readFileSync(flashPath), wasReset);
    watchRing(chip.mcu);
  }
  if (cut) chip.cutAtErase = chip.erases + cut;
  chip.mcu.gpio[buttonGpio].setInputValue(!button);
  chip.fromLaptop.push(...Buffer.from(usb, "hex"));
  chip.run(ms * 1e6, slowdown);
  const { stopped } = chip;
  const sent = Buffer.from(chip.toLaptop.splice(0)).toString("hex");
  const answer = JSON.stringify({ now: nowMs(), frames, usb: sent, stopped });
  frames = [];
  if (!power || stopped) {
    writeFileSync(flashPath, chip.flash);
    chip = undefined;
    wasReset = stopped === "reset";
  }
  console.log(answer);
}
