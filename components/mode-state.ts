// State that only one mode has.
import { hidden, SAVED_VECTOR, saved, savedEntity, slot } from './schema';

/** What a nav-walker takes its height from. Saves hold these values. */
export enum NavBasis {
  Unknown = 0,
  Mesh = 1,
  Floor = 2,
}

export const Nav = hidden({
  /** One more than the index of the navmesh triangle under the character, or 0 if that is unknown. */
  triangle: saved('i32'),
  /** The `NavBasis` that the character last took its height from. */
  basis: saved('u8'),
  /** Metres that the character is still above its basis, after a change of basis. */
  offset: saved('f64'),
});

/** The point that a projectile accelerates towards. */
export const Homing = hidden({ ...SAVED_VECTOR, acceleration: saved('f64') });

/** The collider that a resting projectile lies on or is stuck in, or 0. */
export const Rest = hidden({ collider: savedEntity('shape') });

/** `active` is 1 during a swimmer's hop on to a bank. */
export const BankHop = hidden({ active: saved('u8') });

/**
 * While a drop is `active`: the plane of the one-way top that the foot was last in, in the character's frame.
 * The plane has the normal `x`, `y`, `z`, lies `offset` metres from the origin, and moves along the normal at `speed`.
 */
export const Drop = slot('active', { active: saved('u8'), ...SAVED_VECTOR, offset: saved('f64'), speed: saved('f64') });

/** `rising` is 1 from a jump until its apex, or until something else throws the character. */
export const JumpArc = hidden({ rising: saved('u8') });

/** The sideways velocity, in the world, that launches have given since the character began to fall. */
export const Launched = hidden(SAVED_VECTOR);

/** The moving collider that pins the character, or 0. */
export const Crush = hidden({ collider: savedEntity('shape') });

/** The unit direction from that collider to the character's own side of it, in the world. */
export const CrushSide = hidden(SAVED_VECTOR);
