// Platforms that go to and fro, and carry whoever stands on them.
import { addEntity } from 'bitecs';
import { moveCollider } from 'bitecs-character';
import { addObjectCollider } from 'bitecs-character/three';
import { Group, MathUtils, Vector3 } from 'three';
import { block, meshOf } from './shapes.js';

const THICKNESS = 0.3;
/** The share of each trip that a lift spends waiting at either end. */
const WAIT = 0.15;

export function createLifts(world, routes) {
  const object = new Group();
  let time = 0;
  const lifts = routes.map(({ from, to, seconds }) => {
    const mesh = meshOf([block([-1.5, -THICKNESS, -1.5], [1.5, 0, 1.5], 0xf2b632)]);
    object.add(mesh);
    mesh.position.fromArray(from);
    const eid = addObjectCollider(world, addEntity(world), mesh, { kinematic: true });
    const ends = [new Vector3(...from), new Vector3(...to)];
    return { mesh, eid, ends, seconds, before: ends[0].clone(), now: ends[0].clone() };
  });

  return {
    object,

    step(tick) {
      time += tick;
      for (const { eid, ends, seconds, before, now } of lifts) {
        before.copy(now);
        now.lerpVectors(...ends, MathUtils.smoothstep(MathUtils.pingpong(time / seconds), WAIT, 1 - WAIT));
        moveCollider(world, eid, now.toArray());
      }
    },

    /** As far between the last two ticks as the characters are drawn, or riders would seem to slip. */
    draw(fraction) {
      for (const { mesh, before, now } of lifts) mesh.position.lerpVectors(before, now, fraction);
    },
  };
}
