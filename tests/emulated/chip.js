// An RP2040 from power to reset: rp2040js, with the parts of a Pico that it lacks.
import { randomInt } from "node:crypto";
import { ConsoleLogger, LogLevel, RP2040, USBCDC } from "rp2040js";

const CYCLE_NS = 8;
const PROGRAM_AT = 0x10000100; // after the second-stage loader
const ERASE_NS = 50e6;
const PAGE_NS = 0.4e6; // typical of the W25Q16 for 256 bytes
const BREAKPOINT = 0xbe00;
const RETURN = 0x4770;
// The boot ROM's flash routines, by the letters under which a program looks them up.
const ROUTINES = ["RE", "RP", "IF", "EX", "FC", "CX"];
const [OSCILLATOR, RANDOM_BIT] = [0x40060, 0x1c];
const [REGULATOR, HAD_POWER_ON] = [0x40064, 0x100];
const [WATCHDOG, FORCED] = [0x40058, 2];
const USB_BUFFER_BYTES = 256;

export class Chip {
  stopped = ""; // or why: "reset", "cut" or "fault"
  erases = 0;
  cutAtErase = -1;
  connected = false;
  fromLaptop = [];
  toLaptop = [];

  constructor(bootrom, flash, wasReset) {
    this.mcu = new RP2040();
    const { mcu } = this;
    mcu.logger = new ConsoleLogger(LogLevel.Error, false);
    mcu.loadBootrom(bootrom);
    mcu.flash.set(flash);
    this.flash = mcu.flash.subarray(0, flash.length);
    this.catchFlashWrites();
    this.keepPioInTime();
    this.plugIn();
    mcu.peripherals[OSCILLATOR].readUint32 = (at) => (at === RANDOM_BIT ? randomInt(2) : 1 << 31);
    mcu.peripherals[REGULATOR].readUint32 = () => HAD_POWER_ON;
    mcu.qspi[1].padValue |= 0x40;
    mcu.qspi[1].setInputValue(true); // BOOTSEL is not held
    mcu.peripherals[WATCHDOG].reason = wasReset ? FORCED : 0;
    mcu.peripherals[WATCHDOG].onWatchdogTrigger = () => {
      this.stopped = "reset";
    };
    mcu.core.VTOR = PROGRAM_AT;
    mcu.core.SP = mcu.readUint32(PROGRAM_AT);
    mcu.core.PC = mcu.readUint32(PROGRAM_AT + 4) & ~1;
  }

  /** With a `slowdown` above 1, fewer instructions fill the same time. */
  run(ns, slowdown) {
    const { clock, core } = this.mcu;
    const until = clock.nanos + ns;
    while (
      this.connected &&
      this.fromLaptop.length &&
      this.usb.txFIFO.itemCount < USB_BUFFER_BYTES
    ) {
      this.usb.sendSerialByte(this.fromLaptop.shift());
    }
    while (clock.nanos < until && !this.stopped) {
      if (core.waiting) {
        clock.tick(Math.min(clock.nanosToNextAlarm || ns, until - clock.nanos));
      } else {
        clock.tick(core.executeInstruction() * CYCLE_NS * slowdown);
      }
    }
  }

  /** An image has no symbols, but every one writes its flash through the boot ROM. */
  catchFlashWrites() {
    const { mcu } = this;
    const rom = new Uint16Array(mcu.bootrom.buffer);
    for (let at = rom[0x14 / 2] / 2; rom[at]; at += 2) {
      const routine = ROUTINES.indexOf(String.fromCharCode(rom[at] & 0xff, rom[at] >> 8));
      if (routine >= 0) rom.set([BREAKPOINT | (routine + 1), RETURN], rom[at + 1] >> 1);
    }
    mcu.onBreak = (code) => {
      const [at, second, third] = mcu.core.registers;
      const routine = ROUTINES[code - 1];
      if (routine === "RE") this.erase(at, second);
      else if (routine === "RP") this.program(at, second, third);
      else if (!routine) this.stopped = "fault";
    };
  }

  erase(at, count) {
    this.flash.fill(0xff, at, at + count);
    this.mcu.clock.tick((ERASE_NS * count) / 4096);
    if (++this.erases === this.cutAtErase) this.stopped = "cut";
  }

  program(at, source, count) {
    for (let byte = 0; byte < count; byte++) {
      this.flash[at + byte] &= this.mcu.readUint8(source + byte);
    }
    this.mcu.clock.tick((PAGE_NS * count) / 256);
  }

  /** rp2040js steps PIO by the computer's timers, which would leave no pulse its true length. */
  keepPioInTime() {
    const { clock } = this.mcu;
    for (const pio of this.mcu.pio) {
      const alarm = clock.createAlarm(() => {
        const machine = pio.machines.find((one) => one.enabled);
        if (!machine) return;
        const before = machine.cycles;
        machine.step();
        pio.checkChangedPins();
        const divider = machine.clockDivInt + machine.clockDivFrac / 256;
        alarm.schedule(Math.max(1, machine.cycles - before) * divider * CYCLE_NS);
      });
      pio.run = () => alarm.schedule(CYCLE_NS);
    }
  }

  plugIn() {
    this.usb = new USBCDC(this.mcu.usbCtrl);
    this.usb.onSerialData = (bytes) => this.toLaptop.push(...bytes);
    this.usb.onDeviceConnected = () => {
      this.connected = true;
    };
  }
}
