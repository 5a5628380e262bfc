import { halfWidth } from '../table/spellings';

/** Identifiers for exported code, as close to the columns' own names as the language allows. */
export class Names {
  private readonly given = new Map<string, string>();
  private readonly taken: Set<string>;

  /** With `numbers`, as SQL needs, each name is plain ASCII and ends in a number, unlike any keyword or column. */
  constructor(
    reserved: readonly string[],
    private readonly numbers = false,
  ) {
    this.taken = new Set(reserved);
  }

  fresh(label: string): string {
    const words = this.numbers
      ? label.toLowerCase().match(/[a-z\d]+/g)
      : halfWidth(label)
          .normalize('NFKC')
          .match(/[\p{Lu}\p{Ll}\p{Lo}\d]+/gu);
    const joined = [...(words ?? []).join('_')].slice(0, 40).join('');
    const stem = /^\p{L}/u.test(joined) ? joined : `x${joined}`;
    const numbered = (count: number): string => `${stem}${this.numbers ? '__' : '_'}${count}`;
    let name = this.numbers ? numbered(1) : stem;
    for (let count = 2; this.taken.has(name); count++) name = numbered(count);
    this.taken.add(name);
    return name;
  }

  /** The name for a column's next value. A script gives it the same one again, and SQL cannot. */
  of(column: string): string {
    const name = (!this.numbers && this.given.get(column)) || this.fresh(column);
    this.given.set(column, name);
    return name;
  }
}
