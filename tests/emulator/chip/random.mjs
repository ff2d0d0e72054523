// A seeded source of noise, so that every run of the emulator can be repeated.

/** Returns a function that gives 32 fresh bits at each call (xorshift). */
export function noise(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
}
