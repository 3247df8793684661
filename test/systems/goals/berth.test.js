import { expect, test } from 'vitest';
import { Turn } from '../../../collision/nav/funnel.ts';
import { Vec3 } from '../../../math/vec3.ts';
import { Berth } from '../../../systems/goals/berth.ts';

const at = (x, z) => new Vec3().from([x, 0, z]);

/** Where a follower at `x`, on a line along +X that grazes a corner at the origin, swerves to after some slow plans. */
function swerveFrom(x, slowPlans) {
  const [berth, from, to, out] = [new Berth(), at(x, 0), at(20, 0), new Vec3()];
  for (let plan = 0; plan < slowPlans; plan++) berth.adapt(true);
  berth.choosePivot(from, { point: at(0, 0), turn: Turn.Left });
  berth.findSwerve(from, to);
  berth.swerve(from, to, out);
  return { sine: berth.sine, out };
}

test('a swerve clears the corner by a metre for each slow plan after the first, and ends beyond it', () => {
  const { out } = swerveFrom(-9, 4);
  expect((9 * Math.abs(out.z)) / Math.hypot(out.x + 9, out.z)).toBeCloseTo(3, 9);
  expect(out.x).toBeGreaterThan(0);
});

test('a follower does not swerve after one slow plan, or from a corner that it has passed', () => {
  expect(swerveFrom(-2, 1).sine).toBe(0);
  expect(swerveFrom(1, 4).sine).toBe(0);
});
