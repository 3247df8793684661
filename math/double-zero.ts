/**
 * The first value of a field that will hold fractions. V8 takes a field that starts as 0 for an integer, and when that
 * turns out wrong, throws away all the code that uses the class and checks its shape ever after.
 */
export const DOUBLE_ZERO = -0;
