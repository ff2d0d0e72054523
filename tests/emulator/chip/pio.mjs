// Runs each PIO state machine from the emulated clock, at its own divider. rp2040js runs them from the wall clock.

import { FIFO } from "rp2040js";

const JOIN_RX = 1 << 31;
const JOIN_TX = 1 << 30;

export function clockPio(chip) {
  for (const pio of chip.pio) {
    const wakers = pio.machines.map((machine) => clockMachine(chip, pio, machine));
    const write = pio.writeUint32.bind(pio);
    pio.run = () => {};
    pio.writeUint32 = (offset, value) => {
      write(offset, value);
      pio.checkChangedPins();
      for (const wake of wakers) wake(1);
    };
    pio.machines.forEach(allowJoins);
  }
}

function clockMachine(chip, pio, machine) {
  let due = false;
  let stepping = false;
  const alarm = chip.clock.createAlarm(() => {
    alarm.scheduled = due = false;
    if (!machine.enabled || machine.waiting) return;
    const before = machine.cycles;
    stepping = true;
    machine.step();
    stepping = false;
    pio.checkChangedPins();
    wake(machine.cycles - before);
  });
  const wake = (cycles) => {
    if (due || !machine.enabled || machine.waiting) return;
    due = true;
    const divider = (machine.clockDivInt || 65536) + machine.clockDivFrac / 256;
    alarm.schedule((Math.max(1, cycles) * divider * 1e9) / chip.clkSys);
  };
  const checkWait = machine.checkWait.bind(machine);
  machine.checkWait = () => {
    const stalled = machine.waiting;
    checkWait();
    if (stalled && !machine.waiting && !stepping) {
      pio.checkChangedPins();
      wake(1 + Math.max(0, machine.waitDelay));
    }
  };
  return wake;
}

// A change of either join bit empties both queues, which is also how the SDK clears them.
function allowJoins(machine) {
  const write = machine.writeUint32.bind(machine);
  machine.writeUint32 = (offset, value) => {
    const before = machine.shiftCtrl;
    write(offset, value);
    if ((before ^ machine.shiftCtrl) & (JOIN_RX | JOIN_TX)) {
      machine.rxFIFO = new FIFO(machine.shiftCtrl & JOIN_RX ? 8 : 4);
      machine.txFIFO = new FIFO(machine.shiftCtrl & JOIN_TX ? 8 : 4);
      machine.updateDMARx();
      machine.updateDMATx();
    }
  };
}
