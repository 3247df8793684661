// The ways in which saved bytes are refused.

export function corrupt(why: string): never {
  throw new RangeError(`These bytes are not a whole saved state: ${why}.`);
}

/** State that this release does not know is refused, because skipping it would lose it silently. */
export function needsNewerRelease(what: string): never {
  throw new RangeError(`This state has ${what}, and needs a newer bitecs-character.`);
}

export function otherModes(why: string): never {
  throw new RangeError(`This state was saved in a world with other modes of the game's own: ${why}.`);
}

export function lacks(what: string): never {
  throw new RangeError(`This state needs ${what}, which this world lacks. Set it up the same way.`);
}

export function missingEntity(saved: number, here: number, kind: string): never {
  throw new RangeError(
    `Entity ${saved} was saved as a ${kind}, but entity ${here} is none in this world. Set it up the same way, or give a map.`,
  );
}
