// bitecs-character/net: an authority, prediction and proxies. The game brings the transport.
export { type Authority, type AuthorityOptions, createAuthority, type Seat } from './authority';
export { type Client, type ClientOptions, createClient } from './client';
export type { Act } from './input';
export type { Sample as RemoteCharacter } from './record';
