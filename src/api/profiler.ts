import { checkOptions, wholeBetween } from '../options/checks';
import { Recording } from '../profiler/recording';
import type { Profiler, ProfilerOptions } from '../profiler/report';
import { type CharacterWorld, runtimeOf } from '../runtime/runtime';

/** Starts timing each system on each thread. A world has one profiler at a time. */
export function startProfiler(world: CharacterWorld, options: ProfilerOptions = {}): Profiler {
  const runtime = runtimeOf(world);
  checkOptions('startProfiler', options, { window: wholeBetween(1, 1e6), spans: wholeBetween(0, 1e7) });
  if (runtime.recording) throw new Error('A profiler is already running in this world. Stop it first.');
  runtime.recording = new Recording(runtime, options.window ?? 3600, options.spans ?? 100_000);
  return runtime.recording;
}
