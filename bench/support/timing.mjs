export const quantile = (values, share) => Float64Array.from(values).sort()[Math.floor(share * values.length)];
export const median = (values) => quantile(values, 0.5);

/** Milliseconds. */
export function timeOf(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}
