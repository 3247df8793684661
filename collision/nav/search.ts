// Dijkstra's search outwards from a source, which can stop after any number of cells and go on later.
// Each cell carries the funnel through which it was reached. Distances are therefore those of taut paths, and do not
// depend on how the ground is cut into triangles.
import { Vec3 } from '../../math/vec3';
import { CellHeap } from './cell-heap';
import { Funnel, Turn } from './funnel';
import { type NavGraph, PortalEnd } from './graph';

// What a cell has for an exit, in place of a portal.
export const UNREACHED = -1;
export const AT_SOURCE = -2;

/**
 * The most that a metre costs, as in a shut cell.
 * A search enters shut cells, to lead out whoever is there, but never crosses them.
 */
const MAX_COST = 1e9;

const funnel = new Funnel();
const apex = new Vec3();
const entry = new Vec3();

export class Search {
  /** For each settled cell, the portal that leads towards the source. The cell is beyond that portal. */
  readonly exits: Int32Array;
  /** How many cells have their exits. */
  settled = 0;

  private readonly open: CellHeap;
  /** The best exit so far of each cell that has been seen. */
  private readonly offers: Int32Array;
  private readonly funnels: Float64Array;
  /** The cost of the way from the source to the apex of each cell's funnel. */
  private readonly apexCosts: Float64Array;

  constructor(readonly graph: NavGraph) {
    const cells = graph.cost.length;
    this.exits = new Int32Array(cells);
    this.open = new CellHeap(cells);
    this.offers = new Int32Array(cells);
    this.funnels = new Float64Array(cells * Funnel.STRIDE);
    this.apexCosts = new Float64Array(cells);
  }

  get isDone(): boolean {
    return this.open.size === 0;
  }

  start(cell: number, source: Vec3): void {
    this.exits.fill(UNREACHED);
    this.offers.fill(UNREACHED);
    this.settled = this.open.size = 0;
    funnel.open(source);
    funnel.store(this.funnels, cell);
    this.apexCosts[cell] = this.open.keys[cell] = 0;
    this.offers[cell] = AT_SOURCE;
    this.open.push(cell);
  }

  /** Settles up to `count` more cells, and returns how many. */
  advance(count: number): number {
    const { exits, offers, open } = this;
    const { firstPortal, endPortal, beyond, cost } = this.graph;
    let done = 0;
    for (; done < count && open.size > 0; done++) {
      const cell = open.pop();
      exits[cell] = offers[cell];
      for (let portal = firstPortal[cell]; portal < endPortal[cell]; portal++) {
        const next = beyond[portal];
        if (exits[next] === UNREACHED && (cost[cell] < Infinity || cost[next] === Infinity))
          this.relax(cell, portal, next);
      }
    }
    this.settled += done;
    return done;
  }

  private relax(cell: number, portal: number, next: number): void {
    const { ends, cost } = this.graph;
    const { open, offers } = this;
    const perMetre = Math.min(cost[cell], MAX_COST);
    let apexCost = this.apexCosts[cell];
    funnel.load(this.funnels, cell);
    const turn = funnel.pass(ends, portal, false);
    if (turn !== Turn.None) {
      const x = turn === Turn.Left ? funnel.leftX : funnel.rightX;
      const z = turn === Turn.Left ? funnel.leftZ : funnel.rightZ;
      apexCost += Math.sqrt(x * x + z * z) * perMetre;
      apex.x = funnel.apexX + x;
      apex.z = funnel.apexZ + z;
      funnel.open(apex);
      funnel.pass(ends, portal, false);
    }
    findEntry(ends, portal);
    const x = entry.x - funnel.apexX;
    const z = entry.z - funnel.apexZ;
    const key = apexCost + Math.sqrt(x * x + z * z) * perMetre;
    const isNew = offers[next] === UNREACHED;
    if (!isNew && key >= open.keys[next]) return;

    // A straight stretch has one cost a metre, so a new stretch begins where the cost changes.
    const bends = cost[next] !== cost[cell];
    if (bends) funnel.open(entry);
    funnel.store(this.funnels, next);
    this.apexCosts[next] = bends ? key : apexCost;
    open.keys[next] = key;
    offers[next] = portal;
    if (isNew) open.push(next);
    else open.raise(next);
  }
}

/** Sets `entry` to the point of a portal that is nearest to the funnel's apex. */
function findEntry(ends: Float64Array, portal: number): void {
  const at = portal * PortalEnd.Stride;
  const rightX = ends[at + PortalEnd.RightX];
  const rightZ = ends[at + PortalEnd.RightZ];
  const x = ends[at + PortalEnd.LeftX] - rightX;
  const z = ends[at + PortalEnd.LeftZ] - rightZ;
  const along = (x * (funnel.apexX - rightX) + z * (funnel.apexZ - rightZ)) / (x * x + z * z);
  const share = Math.min(Math.max(along, 0), 1);
  entry.x = rightX + x * share;
  entry.z = rightZ + z * share;
}
