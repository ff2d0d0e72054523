// Swaps the boot ROM's routines for which rp2040js has no hardware for breakpoints that the board serves.

export const Trap = { erase: 1, program: 2, bootsel: 3 };

const CODES = { RE: Trap.erase, RP: Trap.program, UB: Trap.bootsel };
const FUNCTION_TABLE = 0x14;
const BKPT = 0xbe00;
const RETURN = 0x4770;

export function withTraps(words) {
  const rom = Uint32Array.from(words);
  const halves = new Uint16Array(rom.buffer);
  for (let entry = halves[FUNCTION_TABLE / 2] / 2; halves[entry]; entry += 2) {
    const trap = CODES[String.fromCharCode(halves[entry] & 0xff, halves[entry] >> 8)];
    if (trap) halves.set([BKPT | trap, RETURN], halves[entry + 1] >> 1);
  }
  return rom;
}
