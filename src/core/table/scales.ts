// The order of an ordinal column's levels, where it can be known without asking.
import { truthOf } from './spellings';
import type { CategoryColumn } from './table';

/** Lowest first. Words joined by a bar share a place. */
const SCALES = [
  'none|no, very low|lowest, low|lower, medium|middle|mid|moderate|intermediate|normal|average, high|higher, very high|highest',
  'strongly disagree, disagree, somewhat disagree|slightly disagree, neutral|undecided|neither agree nor disagree|neither, somewhat agree|slightly agree, agree, strongly agree',
  'extremely dissatisfied, very dissatisfied|very unsatisfied, dissatisfied|unsatisfied, somewhat dissatisfied, neutral|neither satisfied nor dissatisfied, somewhat satisfied, satisfied, very satisfied, extremely satisfied',
  'very unlikely, unlikely, somewhat unlikely, neutral, somewhat likely, likely, very likely',
  'never, rarely|seldom, sometimes|occasionally, often|frequently, very often|usually, always',
  'never, yearly, monthly, weekly, daily',
  'none|absent|normal, minimal, mild, moderate, severe, very severe|critical',
  'very poor|very bad, poor|bad, fair|average, good, very good, excellent',
  'not at all, slightly|a little, somewhat|moderately, very|quite a bit, extremely',
  'much worse, worse, same|unchanged|no change, better|improved, much better',
  'very small, small, medium, large, very large',
  'negative, neutral, positive',
  '非常不满意|很不满意, 不满意, 不太满意|比较不满意, 一般, 比较满意|较满意|基本满意, 满意, 非常满意|很满意',
  '非常不同意|很不同意|完全不同意, 不同意, 不太同意|比较不同意, 一般|中立|不确定, 比较同意|有点同意, 同意, 非常同意|很同意|完全同意',
  '无, 很低|极低, 低, 较低, 中|中等|一般, 较高, 高, 很高|极高',
  '无|正常, 轻度|轻, 中度|中, 重度|重, 极重度|危重',
  '很差|非常差, 差, 较差, 中|一般, 较好, 良|良好|好, 优|优秀|很好|非常好',
  '从不|从来不, 很少, 偶尔, 有时, 经常, 总是',
  '无效, 有效, 显效, 痊愈|治愈',
].map((scale) => scale.split(', ').map((place) => place.split('|')));

const ROMAN = ['0', 'I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX', 'X'];

type PlaceOf = (level: string) => number | undefined;

const onScale =
  (scale: readonly string[][]): PlaceOf =>
  (level) => {
    const word = level.toLowerCase().replace(/[\s_-]+/g, ' ');
    const place = scale.findIndex((words) => words.includes(word));
    return place === -1 ? undefined : place;
  };

/** Labels such as "2 - fair", "Grade 3", "Stage IV", "10-19" and "<5". */
function byNumber(levels: readonly string[]): PlaceOf {
  const parts = (level: string): string[] =>
    /^([<>≤≥]=? ?|\p{L}+ ??)??(-?\d+(?:\.\d+)?|\b[IVX]+$)(.*)$/u.exec(level)?.slice(1) ?? [];
  const words = levels.map((level) => parts(level)[0] ?? '').filter((lead) => !/^[<>≤≥]/.test(lead));
  // "2 weeks" and "1 month" have numbers that say nothing, whereas the rest of "1 = low" is only a label.
  const units = levels.map(
    (level) => /^ ?(\p{L}+?)s?$/u.exec(parts(level)[2]?.replace(/^[-–<+\d. ]+(?=\d)[\d.]+|^\+/, '') ?? '')?.[1],
  );
  const areAlike = new Set(words).size <= 1 && new Set(units.filter(Boolean)).size <= 1;
  return (level) => {
    const [lead = '', figure, rest] = parts(level);
    if (!areAlike || figure === undefined || /^[,.]\d|[km]\b/i.test(rest)) return undefined;
    const value = ROMAN.includes(figure) ? ROMAN.indexOf(figure) : Number(figure);
    return value + (/^[<≤]/.test(lead) ? -1e-9 : /^>/.test(lead) ? 1e-9 : 0);
  };
}

/** The levels in use, lowest first, if the column has an order of its own or they all lie on one known scale. */
export function knownOrder(column: CategoryColumn, present: readonly string[]): string[] | undefined {
  if (column.isOrdered) return [...present];
  for (const placeOf of [truthOf, ...SCALES.map(onScale), byNumber(present)]) {
    const places = present.map((level) => placeOf(level) ?? NaN);
    if (!places.includes(NaN) && new Set(places).size === places.length)
      return present.toSorted((a, b) => places[present.indexOf(a)] - places[present.indexOf(b)]);
  }
  return undefined;
}
