import { t } from '@vscode/l10n';
import { sum } from '../math/vectors';
import { info, type Notice } from '../report/notice';
import type { ColumnOptions } from '../spec/analysis';
import { compareText, mapCodes } from '../table/levels';
import { spellingKeys } from '../table/spellings';
import { type CategoryColumn, MISSING_CODE } from '../table/table';
import { listed, quoted, quotedList } from '../text/phrases';
import type { RawColumn } from './raw-column';

/** Beyond this a column is IDs or free text, whose spelling and order are left as they are. */
const MOST_LEVELS_TIDIED = 50_000;
const MOST_CHARACTERS_TIDIED = 20_000_000;

export function mergeNotice(name: string, source: string, groups: readonly string[][]): Notice {
  const merges = groups.map(([level, ...others]) => `${quotedList(others, 3)} → ${quoted(level)}`);
  return info(
    'merged-spellings',
    t('In {0}, different spellings were read as one level: {1}.', quoted(name), listed(merges, 4)),
    { label: t('Keep them apart'), edit: { kind: 'column', source, change: { mergeSpellings: false } } },
  );
}

/** Turns a column that was read as text into sorted levels. `present` lists the texts that are not missing codes. */
export function interpretCategory(raw: RawColumn, present: readonly number[], options: ColumnOptions): CategoryColumn {
  const { texts, counts } = raw;
  const { source } = options;
  const name = options.name ?? source;
  const codeOf = new Int32Array(texts.length).fill(MISSING_CODE);
  if (present.length > MOST_LEVELS_TIDIED || sum(texts.map(({ length }) => length)) > MOST_CHARACTERS_TIDIED) {
    present.forEach((code, level) => (codeOf[code] = level));
    return {
      kind: 'category',
      name,
      source,
      notices: [],
      levels: present.map((code) => texts[code]),
      codes: mapCodes(raw.codes, codeOf),
    };
  }

  const presentTexts = present.map((code) => texts[code]);
  const keys = options.mergeSpellings ? spellingKeys(presentTexts) : presentTexts;
  const byKey = new Map<string, number[]>();
  keys.forEach((key, at) => byKey.get(key)?.push(present[at]) ?? byKey.set(key, [present[at]]));
  const groups = [...byKey.values()].map((group) =>
    group.sort((a, b) => counts[b] - counts[a] || compareText(texts[a], texts[b])),
  );
  const levelOf = (group: readonly number[]): string =>
    options.mergeSpellings ? texts[group[0]].normalize('NFC') : texts[group[0]];
  const named = groups.map((group) => ({ group, level: levelOf(group) })).sort((a, b) => compareText(a.level, b.level));
  named.forEach(({ group }, level) => group.forEach((code) => (codeOf[code] = level)));

  const merged = named.filter(({ group }) => group.length > 1).map(({ group }) => group.map((code) => texts[code]));
  const notices = merged.length > 0 ? [mergeNotice(name, source, merged)] : [];
  return {
    kind: 'category',
    name,
    source,
    notices,
    levels: named.map(({ level }) => level),
    codes: mapCodes(raw.codes, codeOf),
  };
}
