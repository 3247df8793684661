// bitecs-character/net: an authority, prediction and proxies. The game brings the transport.
export { type Client, type ClientOptions, createClient } from './client/client';
export type { RemoteCharacter } from './client/proxies';
export { type Authority, type AuthorityOptions, createAuthority } from './server/authority';
export type { Seat, SeatOptions } from './server/seat';
export type { Act } from './wire/input';
