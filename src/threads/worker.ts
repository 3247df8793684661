// A worker's whole program. The build bundles it into a string, so a game has no file to host.

import type { Kernel } from '../../collision/instance';
import { attach } from '../../collision/level';
import { NavMesh } from '../../collision/nav/nav-mesh';
import { Probe } from '../../collision/probe';
import { EventBuffer, EventField } from '../../components/events';
import { Profile } from '../../components/profile';
import { Simulation } from '../../systems/context/simulation';
import { CHUNK } from '../../systems/context/tick';
import { Meter } from '../profiler/meter';
import { ChunkRunner } from '../schedule/chunks';
import { Control, Offer } from './control';
import type { Setup, Update } from './messages';

/** Defined by the line that `spawn` puts in front of this program, since Node and browsers differ in it. */
declare const listen: (receive: (message: Setup | Update) => void) => void;

/** Events. A worker with less room than this leaves the rest of a stage to the others, so that none is lost. */
const ROOM_FOR_A_CHUNK = CHUNK * 256;

function start({ thread, kernel: link, store, control: buffer, events: rows }: Setup): (update: Update) => void {
  const kernel = new WebAssembly.Instance(link.module, { env: { memory: link.memory } }).exports as unknown as Kernel;
  const owner = Symbol();
  const probe = new Probe(kernel, attach(kernel, owner, link));
  const capacity = rows.length / EventField.stride;
  const events = new EventBuffer(rows, capacity);
  const sim = new Simulation(store, events, probe, new Profile(), owner);
  const runner = new ChunkRunner(sim);
  const control = new Control(buffer);
  control.noteStart();
  let serial = 0;

  function runClaimed(): void {
    control.readJob(runner.stage, sim.tick);
    if (serial !== control.serial) events.clear();
    serial = control.serial;
    const chunk = control.takeFromBack();
    const first = events.count;
    events.dropped = 0;
    runner.run(chunk);
    control.finish(chunk, thread, first, events.count, events.dropped);
  }

  /** Runs chunks until the worker's settings are out of date, and then returns so that the next message can arrive. */
  function serve(epoch: number): void {
    for (;;) {
      const full = serial === control.serial && capacity - events.count < ROOM_FOR_A_CHUNK;
      const claim = control.claim(epoch, !full);
      if (claim === Offer.Stale) return;
      if (claim === Offer.Taken) runClaimed();
      else control.waitForOffer(epoch);
    }
  }

  return ({ epoch, profiles, modeStates, navData, goals, meter }) => {
    for (const [index, settings] of profiles) sim.profiles[index] = Object.assign(new Profile(), settings);
    Object.assign(sim.modeStates, modeStates);
    sim.tick.navMesh = navData && new NavMesh(navData);
    sim.goals = goals;
    runner.meter = meter && new Meter(meter.numbers, meter.began);
    runner.flushCounts(null);
    try {
      serve(epoch);
    } catch (error) {
      control.fail();
      throw error;
    }
  };
}

let update: ((update: Update) => void) | undefined;

listen((message) => {
  if (update) update(message as Update);
  else update = start(message as Setup);
});
