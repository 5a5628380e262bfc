/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

/**
 * Numbers different texts in order of arrival. Unlike a Map it takes hashes that other threads have worked out, and
 * touches a text only when its hash matches, which makes it several times as fast on a column of IDs.
 */
export class TextIndex {
  readonly texts: string[] = [];
  /** Pairs of a hash and a code plus 1. At most half are in use. */
  private table = new Int32Array(64);

  private placeOf(text: string, hash: number): number {
    const { table, texts } = this;
    const mask = table.length - 1;
    let at = (hash << 1) & mask;
    while (table[at + 1] !== 0 && (table[at] !== hash || texts[table[at + 1] - 1] !== text)) at = (at + 2) & mask;
    return at;
  }

  has(text: string, hash: number): boolean {
    return this.table[this.placeOf(text, hash) + 1] !== 0;
  }

  /** The text's code, which is new if the text is. */
  add(text: string, hash: number): number {
    const at = this.placeOf(text, hash);
    if (this.table[at + 1] !== 0) return this.table[at + 1] - 1;
    this.table[at] = hash;
    this.table[at + 1] = this.texts.push(text);
    if (4 * this.texts.length > this.table.length) this.grow();
    return this.texts.length - 1;
  }

  private grow(): void {
    const old = this.table;
    const table = (this.table = new Int32Array(4 * old.length));
    for (let from = 0, mask = table.length - 1; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let at = (old[from] << 1) & mask;
      while (table[at + 1] !== 0) at = (at + 2) & mask;
      table[at] = old[from];
      table[at + 1] = old[from + 1];
    }
  }
}
