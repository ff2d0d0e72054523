// Reads the pulses on a pin as a chain of WS2812 LEDs would.

const ONE_NANOS = 550; // a longer pulse is a one
const LATCH_NANOS = 280_000; // a pause this long ends the frame

export class Panels {
  #bytes = [];
  #bits = 0;
  #high = false;
  #changed = 0;
  #report;

  /** Calls `report(time, bytes)` for each frame, with the time of its last bit. */
  constructor(report) {
    this.#report = report;
  }

  edge(now, high) {
    if (high === this.#high) return;
    if (high) {
      this.latch(now);
    } else {
      const index = this.#bits++ >> 3;
      this.#bytes[index] = ((this.#bytes[index] ?? 0) << 1) | (now - this.#changed > ONE_NANOS ? 1 : 0);
    }
    this.#high = high;
    this.#changed = now;
  }

  latch(now) {
    if (this.#bits === 0 || this.#high || now - this.#changed < LATCH_NANOS) return;
    if (this.#bits >= 8) this.#report(this.#changed, Buffer.from(this.#bytes.slice(0, this.#bits >> 3)));
    this.#bytes = [];
    this.#bits = 0;
  }
}
