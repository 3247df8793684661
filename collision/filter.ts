// Which colliders a query sees.
import { DROPS, MOVING, STATIC, VOLUMES, WATER } from './query-layout';

export const ALL_LAYERS = -1;

export class Filter {
  /** A bit for each layer to see. */
  layers = ALL_LAYERS;
  /** The only entity to see, or the negative of one to pass through, or zero. */
  only = 0;

  constructor(
    /** `STATIC`, `MOVING`, `VOLUMES`, `WATER` and `DROPS` bits. */
    readonly groups: number,
  ) {}
}

export const BLOCKING: Readonly<Filter> = new Filter(STATIC | MOVING);
export const TWO_WAY_ONLY: Readonly<Filter> = new Filter(STATIC | MOVING | DROPS);
export const STATIC_ONLY: Readonly<Filter> = new Filter(STATIC);
export const MOVING_ONLY: Readonly<Filter> = new Filter(MOVING);
export const ALL_VOLUMES: Readonly<Filter> = new Filter(VOLUMES | WATER);
export const WATER_ONLY: Readonly<Filter> = new Filter(WATER);
