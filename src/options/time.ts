import { between } from './checks';

// Both are in seconds.
export const checkTickLength = between(0, 3600);
export const checkFrameLength = between(0, Number.MAX_VALUE);
