/** The decisions that are reported for the one character that is being traced, and what each means. */
export const TRACE_TEXT = {
  ramp: 'The slope changed, and it followed the new one.',
  steppedUp: 'It stepped up.',
  stepTooHigh: 'What is in the way is higher than stepHeight, or may not be stepped on.',
  noTop: 'The slope ahead is steeper than maxSlopeDegrees, and has no top within stepHeight.',
  noHeadroom: 'There is no room to stand on the step.',
  liftBlocked: 'Something overhead kept it from rising on to the step.',
  wall: 'A wall blocked it.',
  ceiling: 'A ceiling blocked it.',
  floor: 'The floor blocked it.',
  neighbour: 'Another character blocked it.',
  headOn: 'It met a wall within minSlideDegrees of head-on, and stopped.',
  outOfSlides: 'It met more than maxSlides surfaces, and stopped.',
  ledge: 'It came to a ledge, and walkOffLedges is off or its goal lies another way.',
  navBorder: "It came to the navmesh's border.",
  recovered: 'It overlapped the level, and was pushed out.',
  stuck: 'It overlaps the level, and has no way out.',
  crushed: 'A moving collider leaves it no room.',
  inputIgnored: 'Input.ignored is set.',
  noInput: 'It has no input.',
  modeNone: 'Its mode is None.',
} as const;

export type TraceReason = keyof typeof TRACE_TEXT;
export const TRACE_REASONS = Object.keys(TRACE_TEXT) as TraceReason[];
