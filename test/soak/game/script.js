// What the game does to its characters before a tick. It depends on nothing but the tick's number and the saved state.
import { addEntity, removeEntity } from 'bitecs';
import * as api from 'bitecs-character';
import { times } from '../../support/shapes.js';
import { findPlace, spawn } from './cast.js';

/** Seconds for which a crowd makes for one place. */
const RALLY_SECONDS = 6;
/** A character takes a new heading in one tick of this many. */
const STEERING_TICKS = 4;
const PILE_SIZE = 12;

function hold({ world, room }, eid, direction) {
  const { Input } = world.characters;
  [Input.x[eid], Input.y[eid], Input.z[eid]] = room.toWorld(direction);
}

function teleport(game, member, place) {
  api.teleport(game.world, member.eid, game.room.toWorld(place));
  member.placedAt = member.disturbedAt = game.time;
}

function knockBack(characters) {
  return (game, member, random) => {
    const velocity = game.room.toWorld([random(-12, 12), 0, random(-12, 12)]);
    const seconds = random(0.1, 0.5);
    const curve = random() < 0.5 ? [1, 0] : undefined;
    const source = api.addMotionSource(game.world, member.eid, {
      velocity,
      seconds,
      curve,
      horizontal: true,
      characters,
    });
    if (characters === 'pass') member.dodges.add(source);
  };
}

/** By feature: how often in a second it happens to a character, and what does. */
export const ACTS = {
  jumps: [0.3, ({ world }, { eid }) => world.characters.Input.jump.fill(1, eid, eid + 1)],
  drops: [0.3, ({ world }, { eid }) => world.characters.Input.drop.fill(1, eid, eid + 1)],
  crouches: [0.2, ({ world }, { eid }, random) => world.characters.Input.crouch.fill(+(random() < 0.3), eid, eid + 1)],
  knockBacks: [0.03, knockBack('block')],
  charges: [0.03, knockBack('push')],
  dodges: [0.02, knockBack('pass')],
  launches: [
    0.05,
    ({ world, room }, { eid }, random) => {
      const speed = random.pick([5, 10, 10, 200]);
      api.launch(world, eid, room.toWorld(times(3, () => random(-speed, speed))));
    },
  ],
  modes: [
    0.15,
    ({ world, room, time }, member, random) => {
      const modes = Object.values(api.Mode).filter((mode) => mode !== api.Mode.NavWalking || room.hasNavMesh);
      const mode = random() < 0.7 ? api.Mode.Walking : random.pick(modes);
      api.setMode(world, member.eid, mode);
      // This puts a character on the floor below it at once, as a teleport does.
      if (mode === api.Mode.Walking && !world.characters.FloorState.grounded[member.eid]) member.placedAt = time;
    },
  ],
  timeScales: [
    0.3,
    ({ world }, { eid }, random) => {
      world.characters.MovementMode.timeScale[eid] = random() < 0.75 ? 1 : random.pick([0, 0.1, 0.5, 2, 3]);
    },
  ],
  teleports: [
    0.02,
    (game, member, random) => {
      const { radius, height } = game.world.characters.Capsule;
      teleport(
        game,
        member,
        findPlace(game, random, { radius: radius[member.eid], height: height[member.eid] }, false),
      );
    },
  ],
  piles: [
    0.0005,
    (game, _member, random) => {
      const place = findPlace(game, random, { radius: 0.7, height: 3 }, false);
      for (const member of times(PILE_SIZE, () => random.pick(game.walkers))) {
        teleport(game, member, place);
        member.piledAt = game.time;
      }
    },
  ],
  deaths: [
    0.05,
    (game, member, random) => {
      // Goals and volumes would lose the first character. The others get their old ids back.
      if (member === game.cast[0]) return;
      removeEntity(game.world, member.eid);
      addEntity(game.world);
      spawn(game, member, random);
    },
  ],
};

/** Calls `act` for some of the members, at a rate for each of them. */
function forSome(game, members, perSecond, random, act) {
  for (let due = members.length * perSecond * game.seconds - random(); due > 0; due--)
    act(game, random.pick(members), random);
}

function wander(game, { eid }, random) {
  const effort = random() < 0.15 ? 0 : 1.2;
  hold(
    game,
    eid,
    times(3, () => random(-effort, effort)),
  );
}

/** Two halves of the crowd each make for a place, which may be the same one. */
function rally(game, tick) {
  const { walkers, room, rallyPoints } = game;
  const { Position, Input } = game.world.characters;
  const round = Math.floor(game.time / RALLY_SECONDS);
  const targets = [0, 1].map((half) => room.toWorld(rallyPoints[(2 * round + half) % rallyPoints.length]));
  for (let i = tick % STEERING_TICKS; i < walkers.length; i += STEERING_TICKS) {
    const { eid } = walkers[i];
    const target = targets[i % 2];
    Input.x[eid] = target[0] - Position.x[eid];
    Input.y[eid] = target[1] - Position.y[eid];
    Input.z[eid] = target[2] - Position.z[eid];
  }
}

function chooseGoal(game, { eid }, random) {
  const follows = eid !== game.cast[0].eid && random() < 0.9;
  api.setGoal(game.world, eid, follows ? random.pick(game.goals) : null);
  if (follows) hold(game, eid, [0, 0, 0]);
  else wander(game, { eid }, random);
  const { mode, groundMode } = game.world.characters.MovementMode;
  if (eid % 4 === 0 && mode[eid] === groundMode[eid]) api.setMode(game.world, eid, api.Mode.NavWalking);
}

function disturb(act) {
  return (game, member, random) => {
    member.disturbedAt = game.time;
    act(game, member, random);
  };
}

export function act(game, tick, random) {
  const { features, walkers } = game;
  game.room.moveTo(game.time);
  if (game.goals.length > 0) forSome(game, walkers, 0.5, random, disturb(chooseGoal));
  else if (features.has('rally')) rally(game, tick);
  else forSome(game, walkers, 0.7, random, wander);
  for (const name of features) if (name in ACTS) forSome(game, walkers, ACTS[name][0], random, disturb(ACTS[name][1]));
  forSome(game, game.shots, 2, random, spawn);
}
