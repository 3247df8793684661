// The declarations that `require` resolves to, which are built apart from those of `import`.
import main = require('bitecs-character');
import net = require('bitecs-character/net');
import rapier = require('bitecs-character/rapier');
import three = require('bitecs-character/three');

const world = main.withCharacters({}, { maxEntities: 100 });
net.createClient(world);
new three.CharacterHelper().update(world, [1]);
// @ts-expect-error This world has not been through withCharacters.
net.createClient({});
// @ts-expect-error This is no Rapier world.
rapier.linkRapier(world, {});
// @ts-expect-error The helper needs the characters to draw.
new three.CharacterHelper().update(world);
