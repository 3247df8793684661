// This package's nav-walking, asked for a velocity in every tick as a path follower would.
import { Mode, requestVelocity, setMode, setNavMesh } from 'bitecs-character';
import { create as createWalking } from './ours.mjs';

export async function create({ navTriangles, ...options }) {
  const walking = await createWalking(options);
  const { world, eids } = walking;
  const { maxSpeed } = options.tuning;
  const velocity = new Float64Array(3);
  setNavMesh(world, navTriangles);

  return {
    ...walking,
    spawn(x, y, z) {
      const i = walking.spawn(x, y, z);
      setMode(world, eids[i], Mode.NavWalking);
      return i;
    },
    setInput(i, x, z) {
      velocity[0] = x * maxSpeed;
      velocity[2] = z * maxSpeed;
      requestVelocity(world, eids[i], velocity);
    },
  };
}
