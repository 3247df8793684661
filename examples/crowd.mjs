// Walks a crowd over a generated level, and prints what each system cost: node examples/crowd.mjs [count]
import { addEntity, createWorld } from 'bitecs';
import { addCharacter, addCollider, startProfiler, stepCharacters, withCharacters } from 'bitecs-character';

const count = Number(process.argv[2] ?? 10_000);
const TICKS = 300;
const HALF = 100;
const anywhere = () => (Math.random() * 2 - 1) * (HALF - 2);

const world = withCharacters(createWorld(), { maxEntities: count + 2000 });
const { Input, FloorState } = world.characters;
const addBox = (box, position, rotation) => addCollider(world, addEntity(world), { box, position, rotation });

// A walled square with flights of stairs, ramps and crates.
addBox([2 * HALF, 1, 2 * HALF], [0, -0.5, 0]);
for (const side of [-HALF, HALF]) {
  addBox([1, 20, 2 * HALF], [side, 10, 0]);
  addBox([2 * HALF, 20, 1], [0, 10, side]);
}
for (let i = 0; i < 100; i++) {
  const [x, z] = [anywhere(), anywhere()];
  for (let step = 1; step <= 8; step++) addBox([3, 0.2 * step, 0.3], [x, 0.1 * step, z + 0.3 * step]);
  addBox([3, 0.2, 8], [anywhere(), 1, anywhere()], [Math.sin(0.15), 0, 0, Math.cos(0.15)]);
  addBox([2, 1.5, 2], [anywhere(), 0.75, anywhere()], [0, Math.sin(i), 0, Math.cos(i)]);
}

const crowd = Array.from({ length: count }, () =>
  addCharacter(world, addEntity(world), { position: [anywhere(), 3, anywhere()] }),
);

function run(ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    for (const eid of crowd) {
      if (tick === 0 || Math.random() < 1 / 120) {
        const heading = Math.random() * 2 * Math.PI;
        Input.x[eid] = Math.sin(heading);
        Input.z[eid] = Math.cos(heading);
      }
      if (Math.random() < 1 / 600) Input.jump[eid] = 1;
    }
    stepCharacters(world);
  }
}

run(120); // Lets everyone land, and the JIT warm up.
const profiler = startProfiler(world);
run(TICKS);
const { systems, tick } = profiler.stop();

const cost = ({ name, median }) => [
  name,
  { 'ms a tick': +median.toFixed(2), 'ns a character': Math.round((median * 1e6) / count) },
];
console.log(`${count} characters, ${crowd.filter((eid) => FloorState.grounded[eid]).length} of them on the ground`);
console.table(Object.fromEntries([...systems, { name: 'whole tick', ...tick }].map(cost)));
