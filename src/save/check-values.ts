// Checks the saved values that the systems take on trust.
import type { Column } from '../../components/columns';
import { MAX_HEIGHT, MIN_RADIUS } from '../../components/limits';
import type { Runtime } from '../runtime/runtime';
import { corrupt, lacks } from './errors';
import type { ParsedState } from './parsed';

/** Seconds. A motion source's time is divided by, and no running source has as little left. */
const MIN_SOURCE_TIME = 1e-12;

/** Gives the values that a column will have once loaded, by place. */
export type Preview = (column: Column) => Float64Array;

export function previewOf(state: ParsedState, { saveLayout }: Runtime): Preview {
  const places = state.ids.map((_, place) => place);
  return (column) => {
    const values = new Float64Array(places.length).fill(saveLayout.initials.get(column) ?? 0);
    state.copyValues(column, values, places);
    return values;
  };
}

export function checkValues({ sim, components }: Runtime, state: ParsedState, preview: Preview): void {
  const { Last, Nav, PendingPath } = components;
  const triangles = sim.tick.navMesh?.count ?? 0;
  for (const profile of preview(Last.profile))
    if (!(profile in sim.profiles || state.profiles.has(profile))) lacks(`profile ${profile}`);
  for (const mode of preview(Last.mode)) if (!sim.tick.hasMode(mode)) lacks(`mode ${mode}`);
  for (const triangle of preview(Nav.triangle))
    if (triangle < 0 || triangle > triangles) lacks(`navmesh triangle ${triangle}`);

  const radii = preview(Last.radius);
  const isCapsule = (height: number, i: number): boolean =>
    radii[i] >= MIN_RADIUS && height >= 2 * radii[i] && height <= MAX_HEIGHT;
  if (!preview(Last.height).every(isCapsule)) corrupt('a capsule is impossible');
  if (state.columns.has(PendingPath.distance) && preview(PendingPath.distance).some((distance) => distance < 0))
    corrupt('a path is impossible');
  for (const source of sim.sources) {
    if (!state.columns.has(source.serial)) continue;
    const seconds = preview(source.secondsLeft);
    if (preview(source.serial).some((serial, i) => serial !== 0 && seconds[i] <= MIN_SOURCE_TIME))
      corrupt('a motion source is impossible');
    const steps = preview(source.curveStep);
    if (preview(source.curvePoints).some((points, i) => points !== 0 && steps[i] <= MIN_SOURCE_TIME))
      corrupt("a motion source's curve is impossible");
  }
}
