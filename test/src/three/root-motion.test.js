import {
  AnimationClip,
  AnimationMixer,
  Bone,
  Group,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import { expect, test } from 'vitest';
import { Mode } from '../../../src/index.ts';
import { takeRootMotion } from '../../../src/three/index.ts';
import { testOver } from '../../support/grid.js';
import { rotationAbout } from '../../support/layout.js';
import { createStage } from '../../support/stage.js';

/** A rig in centimetres with Z down, whose hips go 2 m ahead, rise by 0.5 m and turn left by 90 degrees in a second. */
function createRig() {
  const model = new Group();
  const armature = new Group();
  const hips = Object.assign(new Bone(), { name: 'Hips' });
  armature.scale.setScalar(0.01);
  armature.quaternion.fromArray(rotationAbout('x', 90));
  model.add(armature.add(hips));
  const clip = new AnimationClip('turn', 1, [
    new VectorKeyframeTrack('Hips.position', [0, 1], [0, 0, -100, 0, 200, -150]),
    new QuaternionKeyframeTrack('Hips.quaternion', [0, 1], [0, 0, 0, 1, ...rotationAbout('z', -90)]),
  ]);
  return { model, hips, clip };
}

const near = (values) => values.map((value) => expect.closeTo(value, 3));

testOver(
  'a character makes the motion of two loops',
  { vertical: [false, true], turn: [false, true], step: [0.08, 2] },
  ({ vertical, turn, step }) => {
    const { model, clip } = createRig();
    model.position.set(5, 6, 7);
    model.rotateY(1);
    const motion = takeRootMotion(model, clip, 'Hips', { vertical, turn });
    const stage = createStage({ floor: false });
    const hero = stage.spawn([0, 0, 0], { mode: Mode.Flying });
    for (let i = 0; i < 2 / step; i++) {
      motion.move(stage.world, hero.eid, i * step, (i + 1) * step);
      stage.tick();
    }
    expect(hero.position).toEqual(near([turn ? 2 : 0, vertical ? 1 : 0, turn ? 2 : 4]));
  },
);

test('the copy of the clip plays on the spot, and keeps what was not taken', () => {
  const { model, hips, clip } = createRig();
  const mixer = new AnimationMixer(model);
  mixer.clipAction(takeRootMotion(model, clip, 'Hips', { turn: true }).clip).play();
  mixer.update(0.5);
  expect(hips.getWorldPosition(new Vector3()).toArray()).toEqual(near([0, 1.25, 0]));
  expect(hips.quaternion.toArray()).toEqual(near([0, 0, 0, 1]));
  expect(clip.tracks[0].values[4]).toBe(200);
});

test('a missing bone or track, and times out of order, are refused', () => {
  const { model, clip } = createRig();
  expect(() => takeRootMotion(model, clip, 'Tail')).toThrow('no bone named "Tail"');
  expect(() => takeRootMotion(model, new AnimationClip('idle', 1, []), 'Hips')).toThrow('no position track');
  expect(() => takeRootMotion(model, clip, 'Hips').move(createStage().world, 1, 0.5, 0.1)).toThrow('in order');
});

test('a misspelt option, or a glTF in place of its scene, is refused', () => {
  const { model, clip } = createRig();
  expect(() => takeRootMotion(model, clip, 'Hips', { turns: true })).toThrow(/no option "turns"/);
  expect(() => takeRootMotion({ scene: model }, clip, 'Hips')).toThrow(/give its scene/);
});
