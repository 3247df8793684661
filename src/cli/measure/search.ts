const FIRST_COUNT = 250;
/** The search ends when it knows the answer to within this share. Timing is no steadier. */
const PRECISION = 0.04;

/** The largest count up to `limit` that was tried and fits, or 0. */
export async function findLargest(limit: number, fits: (count: number) => Promise<boolean>): Promise<number> {
  let fitting = 0;
  let failing = Infinity;
  let count = Math.min(FIRST_COUNT, limit);
  while (fitting < limit && failing - fitting > Math.max(1, fitting * PRECISION)) {
    if (await fits(count)) fitting = count;
    else failing = count;
    count = failing === Infinity ? Math.min(2 * fitting, limit) : Math.round((fitting + failing) / 2);
  }
  return fitting;
}
