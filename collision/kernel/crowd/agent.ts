// Reads and writes agents and their contacts.
import {
  AGENT_BYTES,
  BLOCK_OTHERS,
  CONTACT_BLOCK_BYTES,
  CONTACT_COUNT,
  FINDINGS,
  TRAITS,
  TURNED,
  UP,
} from '../../agent-layout';
import { touch } from '../prefetch';
import { add, dot, narrowed, scaled, splat, sub, upright } from '../simd';
import { agents, blockStride, contacts } from './memory';

/** @inline */
export function agentAt(id: u32): usize {
  return agents + id * AGENT_BYTES;
}

/** @inline */
export function touchAgent(agent: usize): i32 {
  return touch(agent) | touch(agent + 64) | touch(agent + 128);
}

/** @inline */
export function numberOf(agent: usize, field: i32): f32 {
  return load<f32>(agent + field * 4);
}

/** @inline */
export function setNumber(agent: usize, field: i32, value: f32): void {
  store<f32>(agent + field * 4, value);
}

/** @inline */
export function bitsOf(agent: usize, field: i32): i32 {
  return load<i32>(agent + field * 4);
}

/** @inline */
export function vectorOf(agent: usize, field: i32): v128 {
  return f32x4.replace_lane(v128.load(agent + field * 4), 3, 0);
}

/** Writes a vector, and leaves the field after the vector as it is. @inline */
export function setVector(agent: usize, field: i32, v: v128): void {
  v128.store64_lane(agent + field * 4, v, 0);
  v128.store32_lane(agent + field * 4 + 8, v, 2);
}

/** Whether an agent has any of some traits. @inline */
export function has(agent: usize, traits: i32): bool {
  return (bitsOf(agent, TRAITS) & traits) !== 0;
}

/** @inline */
export function found(agent: usize, findings: i32): bool {
  return (bitsOf(agent, FINDINGS) & findings) !== 0;
}

/** @inline */
export function setFindings(agent: usize, findings: i32): void {
  store<i32>(agent, findings, FINDINGS * 4);
}

/** @inline */
export function addFindings(agent: usize, findings: i32): void {
  setFindings(agent, bitsOf(agent, FINDINGS) | findings);
}

/** @inline */
export function upOf(agent: usize): v128 {
  return has(agent, TURNED) ? vectorOf(agent, UP) : upright(1);
}

/** The part of a vector that is square to an agent's up. @inline */
export function horizontal(agent: usize, v: v128): v128 {
  return has(agent, TURNED) ? sub(v, scaled(upOf(agent), dot(v, upOf(agent)))) : f32x4.replace_lane(v, 1, 0);
}

/** The centre's x and y, as f64. @inline */
export function centreXYOf(agent: usize): v128 {
  return v128.load(agent);
}

/** @inline */
export function centreZOf(agent: usize): v128 {
  return v128.load64_zero(agent, 16);
}

/** The offset from `other`'s centre to `agent`'s. Subtracting in f64 is as exact anywhere in the world. @inline */
export function offsetBetween(agent: usize, other: usize): v128 {
  return narrowed(f64x2.sub(centreXYOf(agent), centreXYOf(other)), f64x2.sub(centreZOf(agent), centreZOf(other)));
}

/** @inline */
export function contactCountOf(agent: usize): i32 {
  return bitsOf(agent, FINDINGS) & CONTACT_COUNT;
}

/** @inline */
export function contactsOf(id: u32): usize {
  return contacts + id * CONTACT_BLOCK_BYTES;
}

/** @inline */
function blockOf(list: usize, index: i32): usize {
  return list + usize(index >> 2) * blockStride;
}

/** @inline */
function vectorAt(list: usize, index: i32): usize {
  return blockOf(list, index) + (index & 3) * 16;
}

/** @inline */
export function normalAt(list: usize, index: i32): v128 {
  return f32x4.replace_lane(v128.load(vectorAt(list, index)), 3, 0);
}

/** @inline */
export function gapAt(list: usize, index: i32): f32 {
  return load<f32>(vectorAt(list, index), 12);
}

/** @inline */
export function otherAt(list: usize, index: i32): u32 {
  return load<u32>(blockOf(list, index) + (index & 3) * 4, BLOCK_OTHERS);
}

/** @inline */
export function setContact(list: usize, index: i32, normal: v128, gap: f32, other: u32): void {
  v128.store(vectorAt(list, index), f32x4.replace_lane(normal, 3, gap));
  store<u32>(blockOf(list, index) + (index & 3) * 4, other, BLOCK_OTHERS);
}

/** Writes a contact's limit in place of its gap. @inline */
export function setLimit(list: usize, index: i32, limit: f32): void {
  store<f32>(vectorAt(list, index), limit, 12);
}

/** Adding and then subtracting this rounds a number below 4 to a multiple of 2^-20. */
const QUANTISER: f32 = 12;

/** Rounds to about a millionth. Sums of such numbers are exact, and so do not depend on the order of the neighbours. @inline */
export function quantised(v: v128): v128 {
  return sub(add(v, splat(QUANTISER)), splat(QUANTISER));
}
