// A quick interpreter for the common Thumb instructions, as long as they touch only plain memory.
//
// It charges the cycles that rp2040js charges, and stops short of anything else (a peripheral, an exception
// return, a rare instruction), which rp2040js then executes. So it changes the speed and nothing more.

const FLASH = 0x10000000;
const FLASH_BYTES = 0x1000000;
const RAM = 0x20000000;
const RAM_BYTES = 264 * 1024;
const ROM_BYTES = 16 * 1024;
const SP = 13;
const LR = 14;
const PC = 15;
const BLX_LR = 0x47f0;

// V8 is quickest with memories that never change their identity, so each new chip is given these.
const ram8 = new Uint8Array(RAM_BYTES);
const ram16 = new Uint16Array(ram8.buffer);
const ram32 = new Int32Array(ram8.buffer);
const flash8 = new Uint8Array(FLASH_BYTES);
const flash16 = new Uint16Array(flash8.buffer);
const flash32 = new Int32Array(flash8.buffer);
const rom16 = new Uint16Array(ROM_BYTES / 2);
const r = new Int32Array(16);

const ONES = Uint8Array.from({ length: 512 }, (_, bits) => bits.toString(2).replaceAll("0", "").length);

// Loads and stores, numbered as in the instructions that take two registers for the address.
const [STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB] = [0, 1, 2, 3, 4, 5, 6];
const NO_ACCESS = 8;

/** Moves a new chip's registers and memories to where `sprint` finds them. The flash keeps its contents. */
export function adopt(chip, rom) {
  ram8.fill(0);
  r.set(chip.core.registers);
  rom16.set(new Uint16Array(rom.buffer));
  chip.core.registers = new Uint32Array(r.buffer);
  chip.sram = ram8;
  chip.sramView = new DataView(ram8.buffer);
  chip.flash = flash8;
  chip.flash16 = flash16;
  chip.flashView = new DataView(flash8.buffer);
}

export const flashMemory = flash8;

/** Runs until `budget` cycles are spent, or up to an instruction that it leaves to rp2040js. Returns the cycles. */
export function sprint(core, budget) {
  let pc = r[PC] & ~1;
  let cycles = 0;
  // The flags: N is the sign of `negative`, Z is `zero` being 0, C is `carry`, and V is the sign of `overflow`.
  let negative = core.N ? -1 : 0;
  let zero = core.Z ? 0 : 1;
  let carry = core.C ? 1 : 0;
  let overflow = core.V ? -1 : 0;

  running: while (cycles < budget) {
    let op;
    if (pc >>> 24 === FLASH >>> 24) op = flash16[(pc & 0xffffff) >> 1];
    else if ((pc - RAM) >>> 0 < RAM_BYTES) op = ram16[(pc & 0xffffff) >> 1];
    else if (pc >>> 0 < ROM_BYTES) op = rom16[pc >> 1];
    else break;

    let d = op & 7; // the destination register
    const m = (op >> 3) & 7;
    let access = NO_ACCESS;
    let address = 0;

    switch (op >> 11) {
      case 0: {
        // LSLS by a constant
        const by = (op >> 6) & 31;
        if (by) carry = (r[m] >> (32 - by)) & 1;
        r[d] = negative = zero = r[m] << by;
        break;
      }
      case 1: {
        // LSRS by a constant
        const by = (op >> 6) & 31;
        carry = (r[m] >> (by - 1)) & 1;
        r[d] = negative = zero = by ? (r[m] >>> by) | 0 : 0;
        break;
      }
      case 2: {
        // ASRS by a constant
        const by = (op >> 6) & 31;
        carry = (r[m] >> (by - 1)) & 1;
        r[d] = negative = zero = r[m] >> (by || 31);
        break;
      }
      case 3: {
        // ADDS and SUBS of a register or three bits
        const a = r[m];
        const operand = op & 0x400 ? (op >> 6) & 7 : r[(op >> 6) & 7];
        const subtracts = (op >> 9) & 1;
        const b = operand ^ -subtracts;
        r[d] = negative = zero = (a + b + subtracts) | 0;
        carry = ((a & b) | ((a | b) & ~zero)) >>> 31;
        overflow = (a ^ zero) & (b ^ zero);
        break;
      }
      case 4: // MOVS of eight bits
        r[(op >> 8) & 7] = negative = zero = op & 0xff;
        break;
      case 5:
      case 7: {
        // CMP and SUBS of eight bits
        const a = r[(op >> 8) & 7];
        negative = zero = (a - (op & 0xff)) | 0;
        carry = (a | ~zero) >>> 31;
        overflow = a & ~zero;
        if (op & 0x1000) r[(op >> 8) & 7] = zero;
        break;
      }
      case 6: {
        // ADDS of eight bits
        const a = r[(op >> 8) & 7];
        r[(op >> 8) & 7] = negative = zero = (a + (op & 0xff)) | 0;
        carry = (a & ~zero) >>> 31;
        overflow = ~a & zero;
        break;
      }
      case 8: {
        const kind = (op >> 6) & 31;
        let a = r[d];
        let b = r[m];
        if (kind >= 16) {
          // Any of the sixteen registers
          const source = (op >> 3) & 15;
          d |= (op >> 4) & 8;
          if (source === PC) break running;
          a = r[d];
          b = r[source];
          if (kind >= 28) {
            // BX and BLX
            if (b < 0 || op & 7 || op === BLX_LR) break running;
            if (op & 0x80) r[LR] = pc + 3;
            pc = (b & ~1) - 2;
            cycles++;
          } else if (kind >> 2 === 5) {
            // CMP
            if (d === PC) break running;
            negative = zero = (a - b) | 0;
            carry = ((a & ~b) | ((a | ~b) & ~zero)) >>> 31;
            overflow = (a ^ b) & (a ^ zero);
          } else if (d === PC) {
            // MOV and ADD that jump
            pc = ((kind >= 24 ? b : pc + 4 + b) & ~1) - 2;
            cycles++;
          } else {
            r[d] = (kind >= 24 ? b : a + b) & (d === SP ? ~3 : -1);
          }
          break;
        }
        switch (kind) {
          case 0: // ANDS
            r[d] = zero = a & b;
            break;
          case 1: // EORS
            r[d] = zero = a ^ b;
            break;
          case 2: // LSLS
            if (b & 0xe0) break running;
            if (b & 31) carry = (a >> (32 - (b & 31))) & 1;
            r[d] = zero = a << b;
            break;
          case 3: // LSRS
          case 4: // ASRS
            if (b & 0xe0) break running;
            if (b & 31) carry = (a >> ((b & 31) - 1)) & 1;
            r[d] = zero = kind === 3 ? (a >>> b) | 0 : a >> b;
            break;
          case 5: // ADCS
          case 6: // SBCS
            if (kind === 6) b = ~b;
            r[d] = zero = (a + b + carry) | 0;
            carry = ((a & b) | ((a | b) & ~zero)) >>> 31;
            overflow = (a ^ zero) & (b ^ zero);
            break;
          case 8: // TST
            zero = a & b;
            break;
          case 9: // NEGS
            r[d] = zero = -b | 0;
            carry = b === 0 ? 1 : 0;
            overflow = b & zero;
            break;
          case 10: // CMP
            zero = (a - b) | 0;
            carry = ((a & ~b) | ((a | ~b) & ~zero)) >>> 31;
            overflow = (a ^ b) & (a ^ zero);
            break;
          case 12: // ORRS
            r[d] = zero = a | b;
            break;
          case 13: // MULS
            r[d] = zero = Math.imul(a, b);
            break;
          case 14: // BICS
            r[d] = zero = a & ~b;
            break;
          case 15: // MVNS
            r[d] = zero = ~b;
            break;
          default:
            break running;
        }
        negative = zero;
        break;
      }
      case 9: // LDR of a literal
        access = LDR;
        address = (((pc + 4) & ~3) + ((op & 0xff) << 2)) | 0;
        d = (op >> 8) & 7;
        break;
      case 10:
      case 11:
        access = (op >> 9) & 7;
        address = (r[m] + r[(op >> 6) & 7]) | 0;
        break;
      case 12:
      case 13:
        access = op & 0x800 ? LDR : STR;
        address = (r[m] + ((op >> 4) & 0x7c)) | 0;
        break;
      case 14:
      case 15:
        access = op & 0x800 ? LDRB : STRB;
        address = (r[m] + ((op >> 6) & 0x1f)) | 0;
        break;
      case 16:
      case 17:
        access = op & 0x800 ? LDRH : STRH;
        address = (r[m] + ((op >> 5) & 0x3e)) | 0;
        break;
      case 18:
      case 19: // on the stack
        access = op & 0x800 ? LDR : STR;
        address = (r[SP] + ((op & 0xff) << 2)) | 0;
        d = (op >> 8) & 7;
        break;
      case 20: // ADR
        r[(op >> 8) & 7] = ((pc + 4) & ~3) + ((op & 0xff) << 2);
        break;
      case 21: // ADD to SP, into a register
        r[(op >> 8) & 7] = r[SP] + ((op & 0xff) << 2);
        break;
      case 22:
        if (op >> 8 === 0xb0) {
          // ADD to and SUB from SP
          r[SP] += op & 0x80 ? -((op & 0x7f) << 2) : (op & 0x7f) << 2;
        } else if (op >> 8 === 0xb2) {
          // SXTH, SXTB, UXTH and UXTB
          const spare = op & 0x40 ? 24 : 16;
          r[d] = op & 0x80 ? (r[m] << spare) >>> spare : (r[m] << spare) >> spare;
        } else if (op >> 9 === 0x5a) {
          // PUSH
          const top = (r[SP] - 4 * ONES[op & 0x1ff]) | 0;
          if ((top - RAM) >>> 0 > RAM_BYTES - 36) break running;
          const next = storeMany(op, (top - RAM) >> 2);
          if (op & 0x100) ram32[next] = r[LR];
          r[SP] = top;
          cycles += ONES[op & 0xff];
        } else {
          break running;
        }
        break;
      case 23: {
        // POP
        if (op >> 9 !== 0x5e || (r[SP] - RAM) >>> 0 > RAM_BYTES - 36) break running;
        const first = (r[SP] - RAM) >> 2;
        if (op & 0x100) {
          const target = ram32[first + ONES[op & 0xff]];
          if (target < 0) break running;
          pc = (target & ~1) - 2;
          cycles += 2;
        }
        loadMany(op, first);
        r[SP] += 4 * ONES[op & 0x1ff];
        cycles += ONES[op & 0xff];
        break;
      }
      case 24:
      case 25: {
        // STMIA and LDMIA
        const base = (op >> 8) & 7;
        const start = r[base];
        if (start & 3 || (start - RAM) >>> 0 > RAM_BYTES - 36) break running;
        if (op & 0x800) loadMany(op, (start - RAM) >> 2);
        else storeMany(op, (start - RAM) >> 2);
        if (!(op & (1 << base))) r[base] = start + 4 * ONES[op & 0xff];
        cycles += ONES[op & 0xff];
        break;
      }
      case 26:
      case 27: {
        // B on a condition; the odd ones are the opposites of the even ones
        let holds;
        switch ((op >> 9) & 7) {
          case 0:
            holds = zero === 0;
            break;
          case 1:
            holds = carry === 1;
            break;
          case 2:
            holds = negative < 0;
            break;
          case 3:
            holds = overflow < 0;
            break;
          case 4:
            holds = carry === 1 && zero !== 0;
            break;
          case 5:
            holds = (negative ^ overflow) >= 0;
            break;
          case 6:
            holds = (negative ^ overflow) >= 0 && zero !== 0;
            break;
          default:
            break running;
        }
        if (holds === ((op & 0x100) === 0)) {
          pc = (pc + 2 + ((op << 24) >> 23)) | 0;
          cycles++;
        }
        break;
      }
      case 28: // B
        pc = (pc + 2 + ((op << 21) >> 20)) | 0;
        cycles++;
        break;
      case 30: {
        // BL, within 4 MB
        const half = ((pc & 0xffffff) >> 1) + 1;
        const low = pc >= RAM ? ram16[half] : pc >= FLASH ? flash16[half] : rom16[half];
        if (low >> 11 !== 31) break running;
        r[LR] = pc + 5;
        pc = (pc + 2 + ((op << 21) >> 9) + ((low & 0x7ff) << 1)) | 0;
        cycles += 2;
        break;
      }
      default:
        break running;
    }

    if (access !== NO_ACCESS) {
      const inRam = (address - RAM) >>> 0 < RAM_BYTES;
      if (!inRam && (address >>> 24 !== FLASH >>> 24 || access < LDRSB)) break;
      const at = address & 0xffffff;
      if (access === LDR) {
        if (at & 3) break;
        r[d] = inRam ? ram32[at >> 2] : flash32[at >> 2];
      } else if (access === STR) {
        if (at & 3) break;
        ram32[at >> 2] = r[d];
      } else if (access === LDRB || access === LDRSB) {
        const byte = inRam ? ram8[at] : flash8[at];
        r[d] = access === LDRB ? byte : (byte << 24) >> 24;
      } else if (access === STRB) {
        ram8[at] = r[d];
      } else if (at & 1) {
        break;
      } else if (access === STRH) {
        ram16[at >> 1] = r[d];
      } else {
        const half = inRam ? ram16[at >> 1] : flash16[at >> 1];
        r[d] = access === LDRH ? half : (half << 16) >> 16;
      }
      cycles++;
    }
    pc = (pc + 2) | 0;
    cycles++;
  }

  r[PC] = pc;
  core.N = negative < 0;
  core.Z = zero === 0;
  core.C = carry === 1;
  core.V = overflow < 0;
  return cycles;
}

function storeMany(op, word) {
  let next = word;
  for (let list = op & 0xff; list; list &= list - 1) ram32[next++] = r[31 - Math.clz32(list & -list)];
  return next;
}

function loadMany(op, word) {
  let next = word;
  for (let list = op & 0xff; list; list &= list - 1) r[31 - Math.clz32(list & -list)] = ram32[next++];
}
