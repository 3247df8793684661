import { expect, test } from 'vitest';
import { Turn } from '../../../collision/nav/funnel.ts';
import { Vec3 } from '../../../math/vec3.ts';
import { Berth } from '../../../systems/goals/berth.ts';

const at = (x, z) => new Vec3().from([x, 0, z]);

/** Where a follower at `x`, on a line along +X that grazes a corner at the origin, swerves to for a berth of 3 m. */
function swerveFrom(x) {
  const [berth, from, to, out] = [new Berth(), at(x, 0), at(20, 0), new Vec3()];
  berth.width = 3;
  berth.choosePivot(from, { point: at(0, 0), turn: Turn.Left });
  berth.findSwerve(from, to);
  berth.swerve(from, to, out);
  return { sine: berth.sine, out };
}

test('a swerve clears the corner by the berth, and ends beyond it, where a doorpost would hide the waypoint', () => {
  const { out } = swerveFrom(-9);
  expect((9 * Math.abs(out.z)) / Math.hypot(out.x + 9, out.z)).toBeCloseTo(3, 9);
  expect(out.x).toBeGreaterThan(0);
});

test('a follower does not swerve from a corner that it has passed', () => {
  expect(swerveFrom(1).sine).toBe(0);
});
