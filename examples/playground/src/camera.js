// A third-person camera on a boom, which shortens where a wall is in the way.
import { raycast, sweep } from 'bitecs-character';
import { MathUtils, PerspectiveCamera, Raycaster, Vector3 } from 'three';

/** Metres. It holds the near plane, and is thinner than the player so that it starts clear of walls. */
const RADIUS = 0.3;
/** Per second. How quickly the boom grows back. */
const RECOVERY = 4;

export function createCamera() {
  const object = new PerspectiveCamera(55, 1, 0.2, 600);
  const pivot = new Vector3();
  const back = new Vector3();
  let yaw = 0;
  let pitch = 0.3;
  let wanted = 9;
  let length = wanted;

  return {
    object,
    heading: () => yaw,

    steer({ turn, tilt, zoom }) {
      yaw -= turn;
      pitch = MathUtils.clamp(pitch + tilt, -1, 1.45);
      wanted = MathUtils.clamp(wanted * Math.exp(zoom), 2, 120);
    },

    /** The point of the level that is seen at a point of the screen, if there is one. */
    pick(world, screenPoint) {
      const caster = new Raycaster();
      caster.setFromCamera(screenPoint, object);
      return raycast(world, caster.ray.origin.toArray(), caster.ray.direction.toArray(), object.far)?.point;
    },

    follow(world, eid, seconds) {
      const { RenderPosition: feet, Capsule } = world.characters;
      pivot.set(feet.x[eid], feet.y[eid] + Capsule.height[eid] - Capsule.radius[eid], feet.z[eid]);
      back.setFromSphericalCoords(1, Math.PI / 2 - pitch, yaw + Math.PI);
      const room =
        sweep(world, { position: pivot.toArray(), radius: RADIUS }, back.toArray(), wanted)?.distance ?? wanted;
      // In at once, so that it never sees through a wall, and out gently.
      length = Math.min(room, MathUtils.damp(length, room, RECOVERY, seconds));
      object.position.copy(pivot).addScaledVector(back, length);
      object.rotation.set(-pitch, yaw + Math.PI, 0, 'YXZ');
    },
  };
}
