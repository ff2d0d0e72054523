// The flash chip: erasing and programming take time, and a power cut leaves them half done.

const FLASH_BYTES = 2 << 20;
const SECTOR = 4096;
const PAGE = 256;

export class Flash {
  eraseNanos = 0;
  programNanos = 0;
  #operation = null;
  #random;

  constructor(memory, random) {
    this.cells = memory.subarray(0, FLASH_BYTES).fill(0xff);
    this.#random = random;
  }

  get busy() {
    return this.#operation !== null;
  }

  /** Begins an erase of `size` bytes, or the programming of `data`. Returns how long it takes. */
  begin(now, address, size, data) {
    const nanos = data ? (this.programNanos * size) / PAGE : (this.eraseNanos * size) / SECTOR;
    this.#operation = { began: now, nanos, address, size, data };
    return nanos;
  }

  finish() {
    this.#apply(1);
  }

  interrupt(now) {
    if (this.busy) this.#apply((now - this.#operation.began) / (this.#operation.nanos || 1));
  }

  // Programming goes byte by byte and only clears bits. An erase lifts all of a sector's bits at once, slowly.
  #apply(share) {
    const { address, size, data } = this.#operation;
    const cells = this.cells.subarray(address, address + size);
    this.#operation = null;
    if (data) {
      const done = Math.floor(size * share);
      for (let i = 0; i < done; i++) cells[i] &= data[i];
      if (share > 0 && done < size) cells[done] &= data[done] | this.#random();
    } else if (share >= 1) {
      cells.fill(0xff);
    } else {
      for (let bit = 0; bit < size * 8; bit++) {
        if (this.#random() < share * 2 ** 32) cells[bit >> 3] |= 1 << (bit & 7);
      }
    }
  }
}
