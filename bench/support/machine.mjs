import { cpus } from 'node:os';

export const MACHINE = `${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`;
