import { Presets, SingleBar } from 'cli-progress';

/** Runs a loop under a progress bar, which goes to standard error and only if that is a terminal. */
export function repeat(label: string, times: number, body: (i: number) => void): void {
  // Switching line wrap off would leave it off after Ctrl+C.
  const options = { format: `{bar} {percentage}%  ${label}`, clearOnComplete: true, linewrap: true, barsize: 24 };
  const bar = new SingleBar(options, Presets.shades_classic);
  bar.start(times, 0);
  try {
    for (let i = 0; i < times; i++) {
      body(i);
      bar.increment();
    }
  } finally {
    bar.stop();
  }
}
