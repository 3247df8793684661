// The world that the samples in this folder load into. Frozen: they name its entities, modes and profiles by number.
import { addEntity, createWorld } from 'bitecs';

const COLLIDERS = [
  { box: [200, 1, 200], position: [0, -0.5, 0], material: 3 },
  { box: [6, 0.5, 6], position: [20, 0.5, 0], rotation: [0.1, 0, 0.1, 0.99] },
  { box: [6, 0.5, 6], position: [30, 2.4, 0], rotation: [0.05, 0, 0.05, 0.99] },
  { box: [4, 0.6, 4], position: [40, 0.3, 0], material: 7 },
  { box: [6, 1, 6], position: [50, 1.6, 0] },
  { box: [30, 30, 30], position: [70, 0, 70] },
  { box: [1, 1, 1], position: [-70, 0, 70] },
  { sphere: 2, position: [60, 0, 0] },
  { box: [3, 0.2, 9], position: [0, 0.1, 20], conveyor: [1, 0, 2] },
  { box: [8, 0.3, 8], position: [0, 1, 40], kinematic: true },
  { box: [4, 1, 4], position: [20, 3, 40], kinematic: true },
];
const VOLUMES = [{ sphere: 9 }, { box: [7, 3, 7], position: [6, 0, -6], water: true }];
const NAV_CORNERS = [-40, 0.3, 0, -20, 0.3, 0, -20, 0.3, 20, -40, 0.3, 0, -20, 0.3, 20, -40, 0.3, 20];
const PROFILES = [
  { moveEvents: true, maxJumps: 2, jumpHoldTime: 0.5, inheritedHalfLife: 0.3 },
  { avoidance: true },
  { navFloorHeight: true },
  { coyoteTime: 2, jumpBufferTime: 1, bounces: false },
];
const MODE_STATES = [{ fuel: 0.4 }, {}, { charge: 1, heat: 0, höhe: -2 }];

export const SAMPLE_CHARACTERS = 40;

/** Takes the package as an argument, so that a released build can be given. `padding` entities shift every id. */
export function createSampleWorld(api, { padding = 0, modeStates = MODE_STATES } = {}) {
  const world = api.withCharacters(createWorld(), { maxEntities: 100 });
  for (let i = 0; i < padding; i++) addEntity(world);
  const colliders = COLLIDERS.map((options) => api.addCollider(world, addEntity(world), options));
  const volumes = VOLUMES.map((options) => api.addVolume(world, addEntity(world), options));
  api.setNavMesh(world, { positions: NAV_CORNERS });
  const profiles = PROFILES.map((settings) => api.defineProfile(world, settings));
  const modes = modeStates.map((state) => api.defineMode(world, { state, step() {} }));
  const eids = Array.from({ length: SAMPLE_CHARACTERS }, (_, i) =>
    api.addCharacter(world, addEntity(world), { position: [2 * i - 40, 0.01, -30] }),
  );
  return { world, colliders, volumes, profiles, modes, eids };
}
