// One room is one world: it decides where its players and its crowd are.
import { ClientState, Room } from '@colyseus/core';
import { addEntity, removeEntity } from 'bitecs';
import { addCharacter, addMotionSource, disposeCharacters, updateCharacters } from 'bitecs-character';
import { createAuthority } from 'bitecs-character/net';
import { CROWD, createLevel, RANGE } from './level.js';
import { FIRE, RELOAD, traceShot } from './shot.js';

const CROWD_PER_ROW = 62;
const TICKS_PER_UPDATE = 3;
const KNOCK_BACK = { seconds: 0.25, horizontal: true, finishSpeed: 0, characters: 'push' };
/** Metres a second. */
const KNOCK_BACK_SPEED = 12;

export class YardRoom extends Room {
  maxClients = 8;
  level = createLevel();
  authority = createAuthority(this.level.world, {
    act: (eid, buttons, tick) => buttons & FIRE && this.fire(eid, tick),
  });
  seats = new Map();
  /** By a player's entity: its seat, and the tick from which it can shoot again. */
  shooters = new Map();
  joins = 0;
  lastSent = 0;

  onCreate() {
    this.crowd = Array.from({ length: CROWD }, (_, i) =>
      this.spawn(2 * (i % CROWD_PER_ROW) - CROWD_PER_ROW + 1, -3 - 1.8 * Math.floor(i / CROWD_PER_ROW)),
    );
    this.onMessage('input', (client, bytes) => this.seats.get(client)?.receive(bytes));
    // Colyseus's own handler for unknown types quotes the message as it hangs up, and throws if that is long.
    // A client can also reach that handler by its name.
    for (const type of ['*', '__no_message_handler']) this.onMessage(type, () => {});
    this.setSimulationInterval((milliseconds) => this.update(Math.max(milliseconds, 0) / 1000));
  }

  onJoin(client) {
    const eid = this.spawn(2 * (this.joins++ % this.maxClients) - 7, 13, this.level.playerProfile);
    const seat = this.authority.seat(eid, { range: RANGE });
    this.seats.set(client, seat);
    this.shooters.set(eid, { seat, loadedAt: 0 });
  }

  onLeave(client) {
    const seat = this.seats.get(client);
    if (!seat) return;
    this.seats.delete(client);
    this.shooters.delete(seat.eid);
    seat.leave();
    removeEntity(this.level.world, seat.eid);
  }

  onDispose() {
    this.authority.dispose();
    disposeCharacters(this.level.world);
  }

  spawn(x, z, profile) {
    const { world } = this.level;
    return addCharacter(world, addEntity(world), { position: [x, 0.1, z], profile });
  }

  /** The shot is judged against what its player saw, and then knocks the victim back from where that is now. */
  fire(eid, tick) {
    const { world } = this.level;
    const shooter = this.shooters.get(eid);
    if (tick < shooter.loadedAt) return;
    shooter.loadedAt = tick + RELOAD;
    const { victim, direction } = shooter.seat.rewind(() => traceShot(world, eid));
    if (victim === null) return;
    const velocity = direction.map((part) => KNOCK_BACK_SPEED * part);
    addMotionSource(world, victim, { ...KNOCK_BACK, velocity });
  }

  update(seconds) {
    const { level, authority } = this;
    updateCharacters(level.world, seconds, () => {
      level.moveLift(authority.nextTick);
      this.steerCrowd();
    });
    if (authority.nextTick - this.lastSent < TICKS_PER_UPDATE) return;
    this.lastSent = authority.nextTick;
    for (const [client, seat] of this.seats) {
      // Colyseus would queue updates without limit for a client that never finishes joining.
      if (client.state === ClientState.JOINED) client.sendBytes('update', seat.encode());
    }
  }

  /** Only the server runs this, so it is free to be random. The crowd keeps to the far half of the yard. */
  steerCrowd() {
    const { Input, Position } = this.level.world.characters;
    for (const eid of this.crowd) {
      if (Math.random() < 0.01) [Input.x[eid], Input.z[eid]] = [Math.random() - 0.5, Math.random() - 0.5];
      if (Position.z[eid] > -2) Input.z[eid] = -0.4;
    }
  }
}
