// Runs every 16-bit opcode through both `sprint` and rp2040js, from random states, and prints any difference.

import { RP2040 } from "rp2040js";
import { noise } from "./random.mjs";
import { adopt, sprint } from "./sprint.mjs";

const RAM = 0x20000000;
const SPAN = 2048; // the addresses that the registers and their offsets can reach
const EDGES = [0, 1, 2, 4, 31, 32, 33, 255, -1, 2 ** 31, 2 ** 31 - 1];

const random = noise(1);
const [quick, plain] = [new RP2040(), new RP2040()];
adopt(quick, new Uint32Array(0));
const memory = Uint8Array.from({ length: SPAN }, random);
quick.flash.fill(0xff).set(memory);
plain.flash.set(memory);

const values = [
  random,
  () => EDGES[random() % EDGES.length],
  () => RAM + (random() & 0xfc),
  () => 0x10000000 + (random() & 0xfe),
];
const outcome = ({ core, sram }, cycles) =>
  `${cycles} ${core.APSR} ${core.registers} ${Buffer.from(sram.buffer, 0, SPAN).latin1Slice()}`;

let compared = 0;
const differing = new Set();
for (let trial = 0; trial < 4 << 16; trial++) {
  const opcode = trial & 0xffff;
  const registers = Array.from({ length: 16 }, () => values[random() & 3]());
  registers[13] = RAM + 0x200;
  registers[15] = RAM + 0x100 + (random() & 2);
  const [flags, second] = [random(), random()];
  for (const chip of [quick, plain]) {
    chip.sram.set(memory);
    chip.core.registers.set(registers);
    chip.core.APSR = flags;
    chip.writeUint16(registers[15], opcode);
    chip.writeUint16(registers[15] + 2, second);
  }
  const cycles = sprint(quick.core, 1);
  if (cycles) compared++;
  // Where `sprint` declines, it must have changed nothing.
  if (outcome(quick, cycles) !== outcome(plain, cycles && plain.core.executeInstruction())) {
    differing.add(opcode.toString(16));
  }
}
console.log(JSON.stringify({ compared, differing: [...differing] }));
