import type { Components } from '../../components';
import { Mode } from '../../components/movement-mode';
import type { Profile } from '../../components/profile';

/** The speed at full input on foot, before `speedScale`. */
export function footSpeedOf({ MovementMode }: Components, id: number, profile: Profile): number {
  return MovementMode.crouched[id] === 0 ? profile.maxSpeed : profile.crouchSpeed;
}

/** The speed at full input in the character's present mode, by its own clock. */
export function topSpeedOf(components: Components, id: number, profile: Profile): number {
  const { mode, speedScale } = components.MovementMode;
  let speed = footSpeedOf(components, id, profile);
  if (mode[id] === Mode.Swimming) speed = profile.swimSpeed;
  else if (mode[id] === Mode.Flying) speed = profile.flySpeed;
  else if (mode[id] === Mode.Floating) speed = profile.floatSpeed;
  return speed * speedScale[id];
}
