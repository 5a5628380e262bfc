const YES = [
  'yes',
  'y',
  'true',
  't',
  '是',
  '有',
  '对',
  '真',
  '阳性',
  'oui',
  'ja',
  'si',
  'sí',
  'sim',
  'да',
  'はい',
  '예',
  'positive',
  'pos',
];
const NO = [
  'no',
  'n',
  'false',
  'f',
  '否',
  '无',
  '没有',
  '不是',
  '错',
  '假',
  '阴性',
  'non',
  'nein',
  'nee',
  'nej',
  'não',
  'нет',
  'いいえ',
  '아니오',
  'negative',
  'neg',
];

export const isAffirmative = (level: string): boolean => YES.includes(level.toLowerCase());
export const isNegative = (level: string): boolean => NO.includes(level.toLowerCase());

/** 1 for a word that means yes and 0 for one that means no. */
export const truthOf = (text: string): number | undefined =>
  isAffirmative(text) ? 1 : isNegative(text) ? 0 : undefined;

/** Two-letter and shorter codes can differ by case alone, as genotypes do, but yes and no never do. */
function caseMayMatter(text: string): boolean {
  const lower = text.toLowerCase();
  if (['y', 'n', 'no', 'ja', 'si', 'sí', 'да'].includes(lower)) return false;
  // Longer genotypes, such as AaBb, are pairs of one letter.
  return !/\p{L}{3}/u.test(text) ? text.length <= 5 : /^(?:(\p{L})\1)+$/u.test(lower);
}

/** Chinese input methods type full-width forms of ASCII. */
export const halfWidth = (text: string): string => text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));

/** Texts with the same key are spellings of one level. */
export function spellingKey(text: string): string {
  const plain = halfWidth(text.normalize('NFC'))
    .replace(/[\0\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ');
  return caseMayMatter(plain) ? plain : plain.toLowerCase();
}

const LONG_FORMS = new Map([
  ['1', 'yes'],
  ['0', 'no'],
  ['y', 'yes'],
  ['n', 'no'],
  ['t', 'true'],
  ['f', 'false'],
]);

/** The keys of a whole column's texts. In a column of nothing but yes and no, Y, Yes and 1 are one level too. */
export function spellingKeys(texts: readonly string[]): string[] {
  const truths = new Set(texts.map((text) => (text === '0' || text === '1' ? Number(text) : truthOf(text))));
  const isYesNo = truths.size === 2 && !truths.has(undefined);
  const isTrueFalseLetters = texts.every((text) => /^[tf]$/i.test(text));
  if (!isYesNo || isTrueFalseLetters) return texts.map(spellingKey);
  return texts.map((text) => {
    const long = LONG_FORMS.get(text.toLowerCase()) ?? text.toLowerCase();
    return long === 'true' ? 'yes' : long === 'false' ? 'no' : long;
  });
}
