// Seeded uniform numbers: random() in [0, 1), random(low, high) in [low, high).
export function createRandom(seed) {
  let state = seed | 0;
  return (low = 0, high = 1) => {
    state = (state + 0x9e3779b9) | 0;
    let n = state;
    n = Math.imul(n ^ (n >>> 16), 0x85ebca6b);
    n = Math.imul(n ^ (n >>> 13), 0xc2b2ae35);
    return low + (((n ^ (n >>> 16)) >>> 0) / 2 ** 32) * (high - low);
  };
}
