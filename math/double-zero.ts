/**
 * The first value of a field that will hold fractions. V8 takes a field that starts as 0 for an integer. The first
 * fraction then deoptimizes all the code that uses the class, which checks the object's shape ever after.
 */
export const DOUBLE_ZERO = -0;
