// Characters who wander, drawn in one call.
import { addEntity, removeEntity } from 'bitecs';
import { addCharacter, defineProfile, teleport } from 'bitecs-character';
import { writeInstances } from 'bitecs-character/three';
import { Color, MathUtils } from 'three';
import { createFigures } from './figures.js';
import { MAX_CROWD } from './settings.js';

const COLOURS = [0x2a9d8f, 0x3a86c8, 0xf2c14e, 0xf7f3e8, 0x7b6fd0, 0x62c4e0].map((hex) => new Color(hex));
/** Ticks between one character's decisions. Each tick takes its share of the crowd. */
const THINK_TICKS = 90;
/** Shadows draw the crowd a second time. */
const MAX_SHADOWS = 10_000;

export function createCrowd(world, level) {
  const { Input, Position, Contacts } = world.characters;
  const profile = defineProfile(world, { hitEvents: false });
  const eids = [];
  const object = createFigures(MAX_CROWD, 8);
  for (let i = 0; i < MAX_CROWD; i++) object.setColorAt(i, COLOURS[i % COLOURS.length]);
  let reach = 0;
  let ticks = 0;

  const findPlace = (index) => level.start.place(world, index, reach);

  function head(eid, angle) {
    Input.x[eid] = Math.sin(angle);
    Input.z[eid] = Math.cos(angle);
  }

  function think(index) {
    const eid = eids[index];
    const x = Position.x[eid] - level.start.spawn[0];
    const z = Position.z[eid] - level.start.spawn[2];
    if (Position.y[eid] < level.fallLimit) teleport(world, eid, findPlace(index));
    else if (Contacts.onWall[eid]) head(eid, MathUtils.randFloatSpread(2 * Math.PI));
    else if (Math.max(Math.abs(x), Math.abs(z)) > reach) head(eid, Math.atan2(-x, -z));
    else head(eid, Math.atan2(Input.x[eid], Input.z[eid]) + MathUtils.randFloatSpread(1.5));
  }

  function add() {
    const eid = addCharacter(world, addEntity(world), { position: findPlace(eids.length), profile });
    head(eid, MathUtils.randFloatSpread(2 * Math.PI));
    eids.push(eid);
  }

  return {
    profile,
    object,
    near: ({ x, z }, range) =>
      eids.filter((eid) => (Position.x[eid] - x) ** 2 + (Position.z[eid] - z) ** 2 < range ** 2),
    draw: () => writeInstances(world, object, eids),

    resize(wanted) {
      const count = Math.min(wanted, level.start.room);
      reach = level.start.reachOf(count);
      while (eids.length > count) removeEntity(world, eids.pop());
      while (eids.length < count) add();
      object.castShadow = count <= MAX_SHADOWS;
    },

    step() {
      for (let i = ticks++ % THINK_TICKS; i < eids.length; i += THINK_TICKS) think(i);
    },
  };
}
