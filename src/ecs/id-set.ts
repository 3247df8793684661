/** A set of entity ids, at a byte for each id up to the highest. The sets of bitECS take some twenty for each member. */
export class IdSet {
  private members = new Uint8Array(64);

  readonly has = (id: number): boolean => id < this.members.length && this.members[id] === 1;

  readonly add = (id: number): void => {
    if (id >= this.members.length) {
      const grown = new Uint8Array(2 * id);
      grown.set(this.members);
      this.members = grown;
    }
    this.members[id] = 1;
  };

  readonly remove = (id: number): void => {
    if (id < this.members.length) this.members[id] = 0;
  };

  *[Symbol.iterator](): Iterator<number> {
    for (let id = this.members.indexOf(1); id !== -1; id = this.members.indexOf(1, id + 1)) yield id;
  }
}
