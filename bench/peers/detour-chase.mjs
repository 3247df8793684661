// Detour's crowd, from recast-navigation, with every agent sent after one target.
import { Crowd, importNavMesh, init, NavMeshQuery } from 'recast-navigation';

await init();

/** Ticks between two requests of one agent. Our followers plan about as often. */
const RETARGET_TICKS = 24;
const ANTICIPATE_TURNS = 1;

export function create({ navBytes, tuning: { radius, height, maxSpeed, acceleration }, spawns, lean }) {
  const { navMesh } = importNavMesh(navBytes);
  const query = new NavMeshQuery(navMesh);
  const crowd = new Crowd(navMesh, { maxAgents: spawns.length, maxAgentRadius: radius });
  const settings = {
    radius,
    height,
    maxSpeed,
    maxAcceleration: acceleration,
    // The library's default flags add obstacle avoidance and separation. Agents collide either way.
    ...(lean && { updateFlags: ANTICIPATE_TURNS }),
  };
  const agents = spawns.map(([x, y, z]) => crowd.addAgent({ x, y, z }, settings));

  return {
    step(tick, [x, y, z]) {
      // One look-up serves every request. The wrapper's `requestMoveTarget` would make one for each agent.
      const { nearestRef, nearestPoint } = query.findNearestPoly({ x, y, z });
      const point = [nearestPoint.x, nearestPoint.y, nearestPoint.z];
      for (let i = tick % RETARGET_TICKS; i < agents.length; i += RETARGET_TICKS)
        crowd.raw.requestMoveTarget(agents[i].agentIndex, nearestRef, point);
      crowd.update(1 / 60);
    },
    positions: () => agents.map((agent) => agent.position()).map(({ x, y, z }) => [x, y, z]),
  };
}
