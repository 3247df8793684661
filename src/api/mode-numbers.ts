import { Mode as BuiltIn } from '../../components/movement-mode';

/** The built-in movement modes. A plain object, since an enum would list its numbers among its keys. */
export const Mode = {
  None: BuiltIn.None,
  Walking: BuiltIn.Walking,
  Falling: BuiltIn.Falling,
  Flying: BuiltIn.Flying,
  Swimming: BuiltIn.Swimming,
  NavWalking: BuiltIn.NavWalking,
  Floating: BuiltIn.Floating,
  Projectile: BuiltIn.Projectile,
} as const;
export type Mode = BuiltIn;
