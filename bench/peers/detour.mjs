// Detour's crowd, from recast-navigation, steered by velocity so that it plans no paths.
import { Crowd, importNavMesh, init } from 'recast-navigation';

await init();

const OBSTACLE_AVOIDANCE = 2;
const SEPARATION = 4;

/** Metres. The library's default, and the same as our `avoidanceRange`. */
const NEIGHBOUR_RANGE = 2.5;

export function create({ navBytes, tuning, capacity, collide = false, avoid = false }) {
  const { navMesh } = importNavMesh(navBytes);
  const { radius, height, maxSpeed, acceleration } = tuning;
  const crowd = new Crowd(navMesh, { maxAgents: capacity, maxAgentRadius: radius });
  const settings = {
    radius,
    height,
    maxSpeed,
    maxAcceleration: acceleration,
    // Detour pushes apart all neighbours within this range, whatever the flags say.
    collisionQueryRange: collide ? NEIGHBOUR_RANGE : 0,
    updateFlags: avoid ? OBSTACLE_AVOIDANCE | SEPARATION : 0,
    separationWeight: avoid ? 2 : 0,
  };
  const agents = [];
  const askedX = new Float64Array(capacity);
  const askedZ = new Float64Array(capacity);

  return {
    spawn: (x, y, z) => agents.push(crowd.addAgent({ x, y, z }, settings)) - 1,
    setInput(i, x, z) {
      // A request lasts, so only a change has to cross into WebAssembly.
      if (x === askedX[i] && z === askedZ[i]) return;
      askedX[i] = x;
      askedZ[i] = z;
      agents[i].requestMoveVelocity({ x: x * maxSpeed, y: 0, z: z * maxSpeed });
    },
    step: (seconds) => crowd.update(seconds),
    read(i, out) {
      const { raw } = agents[i];
      out.x = raw.get_npos(0);
      out.y = raw.get_npos(1);
      out.z = raw.get_npos(2);
      out.grounded = true;
    },
    dispose() {
      crowd.destroy();
      navMesh.destroy();
    },
  };
}
