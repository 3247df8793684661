import { createWorld } from 'bitecs';
import { withCharacters } from 'bitecs-character';
import { createAuthority, createClient, type RemoteCharacter } from 'bitecs-character/net';
import { expectTypeOf } from 'vitest';

const bare = createWorld();
const world = withCharacters(createWorld(), { maxEntities: 100 });
const authority = createAuthority(world, { act: (_eid, buttons) => expectTypeOf(buttons).toEqualTypeOf<number>() });
const seat = authority.seat(1, { range: 30, bytesPerUpdate: 1200 });
const client = createClient(world, { delay: 6 });

client.receive(seat.encode());
expectTypeOf(seat.receive(client.encode())).toEqualTypeOf<boolean>();
expectTypeOf(client.eid).toEqualTypeOf<number | null>();
expectTypeOf(client.describe(1)).toEqualTypeOf<RemoteCharacter | undefined>();
// @ts-expect-error This world has not been through withCharacters.
createAuthority(bare);
// @ts-expect-error There is no such option.
createClient(world, { lag: 6 });
// @ts-expect-error The list of seats is internal.
authority.seats;
expectTypeOf(seat.rewind(() => 1)).toEqualTypeOf<number>();
