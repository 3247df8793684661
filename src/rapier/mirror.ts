import { addComponent, addEntity, hasComponent, removeEntity } from 'bitecs';
import {
  addCollider,
  type CharacterWorld,
  type ColliderSettings,
  moveCollider,
  updateCollider,
} from 'bitecs-character';
import { currentShape, measuresOf, type Part, partsOf, placed, toQuat, toVec3 } from './shapes';
import type { RapierCollider } from './types';

/** The entities that stand for one of Rapier's colliders. */
export class Mirror {
  readonly eids: number[] = [];
  /** Whether Rapier still had the collider at the last look. */
  seen = true;

  private readonly parts: Part[];
  private readonly shape: object;
  private readonly measures: number[];
  private readonly fixed: boolean;
  private mass: number | null;
  private pose: number[];

  /** With `settings` false, the mirror has no entities. `tag` marks the link's entities, since bitECS recycles ids. */
  constructor(
    private readonly world: CharacterWorld,
    readonly collider: RapierCollider,
    private readonly settings: ColliderSettings | false,
    private readonly tag: object,
  ) {
    this.shape = currentShape(collider);
    this.measures = measuresOf(collider);
    this.fixed = isFixed(collider);
    this.mass = massOf(collider);
    this.pose = poseOf(collider);
    this.parts = settings ? partsOf(collider.shape) : [];
    try {
      for (const part of this.parts) this.add(part);
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** False once the collider has another shape or size, or its body another type, or an entity is gone. */
  isCurrent(): boolean {
    const { collider } = this;
    return (
      collider.shape === this.shape &&
      isFixed(collider) === this.fixed &&
      measuresOf(collider).every((measure, i) => Object.is(measure, this.measures[i])) &&
      this.eids.every((eid) => this.owns(eid))
    );
  }

  follow(): void {
    const { world, collider } = this;
    const mass = massOf(collider);
    const pose = poseOf(collider);
    const weighs = mass !== this.mass && this.settings && this.settings.mass === undefined;
    const moved = pose.some((value, i) => value !== this.pose[i]);
    this.mass = mass;
    this.pose = pose;
    this.eids.forEach((eid, i) => {
      if (weighs) updateCollider(world, eid, { mass });
      if (!moved) return;
      const { position, rotation } = this.place(this.parts[i]);
      if (this.fixed) updateCollider(world, eid, { position, rotation });
      else moveCollider(world, eid, position, rotation);
    });
  }

  destroy(): void {
    for (const eid of this.eids.splice(0)) if (this.owns(eid)) removeEntity(this.world, eid);
  }

  private owns(eid: number): boolean {
    return hasComponent(this.world, eid, this.tag);
  }

  private add(part: Part): void {
    const { shape, position, rotation } = this.place(part);
    const eid = addEntity(this.world);
    this.eids.push(eid);
    addComponent(this.world, eid, this.tag);
    addCollider(this.world, eid, {
      ...shape,
      position,
      rotation,
      kinematic: !this.fixed,
      mass: this.mass,
      ...this.settings,
    });
  }

  private place(part: Part): Part {
    return placed(part, this.pose.slice(0, 3), this.pose.slice(3));
  }
}

function isFixed(collider: RapierCollider): boolean {
  return collider.parent()?.isFixed() ?? true;
}

/** Kilograms: the least that a collider may have. */
const MIN_MASS = 1e-6;

function massOf(collider: RapierCollider): number | null {
  const body = collider.parent();
  return body?.isDynamic() && body.mass() >= MIN_MASS ? body.mass() : null;
}

function poseOf(collider: RapierCollider): number[] {
  return [...toVec3(collider.translation()), ...toQuat(collider.rotation())];
}
