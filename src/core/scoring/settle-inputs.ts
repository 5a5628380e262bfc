// How each of a model's columns is written in a new file: as the file shows, as the user says, or as in training.
import { t } from '@vscode/l10n';
import { ambiguousCell, chooseDecimal, decimalChooser, decimalNotice } from '../cells/decimal-mark';
import type { DateEvidence } from '../cells/interpret-dates';
import { LARGEST_FRACTION, percentQuestion } from '../cells/interpret-numbers';
import type { NumberEvidence } from '../cells/numbers';
import { type Notice, Refusal, refuse, warning } from '../report/notice';
import type { Layout } from '../sources/source';
import { DECIMAL_MARKS, type DecimalMark, type PercentScale } from '../spec/analysis';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { listed, quoted } from '../text/phrases';
import type { FileInput } from './read-input';

/** What a pass over the whole file found in one column. */
export interface Findings {
  numbers: NumberEvidence;
  dates: DateEvidence;
  /** The largest number with no percent sign, where the model's all had one. */
  largestBare: number;
}

const ownMark = ({ pointOnly, commaOnly }: NumberEvidence): DecimalMark | undefined =>
  pointOnly === commaOnly ? undefined : commaOnly > pointOnly ? ',' : '.';

interface FileFindings {
  choose: ReturnType<typeof decimalChooser>;
  /** Whether the file has the training file's delimiter, and none of the model's columns shows another decimal mark. */
  isLikeTraining: boolean;
  /** The marks that any of its columns show. */
  marks: DecimalMark[];
}

export function fileFindings(
  model: SavedModel,
  layout: Layout,
  inputs: readonly SavedInput[],
  found: readonly Findings[],
  others: readonly NumberEvidence[],
): FileFindings {
  const all = [...found.map(({ numbers }) => numbers), ...others];
  const agrees = inputs.every(({ decimal }, at) => (ownMark(found[at].numbers) ?? decimal) === decimal);
  return {
    choose: decimalChooser(all, layout.delimiter),
    isLikeTraining: agrees && (layout.delimiter === model.reading.delimiter || layout.names.length === 1),
    marks: all.flatMap((evidence) => ownMark(evidence) ?? []),
  };
}

export function settleDecimal(
  input: SavedInput,
  evidence: NumberEvidence,
  file: FileFindings,
  notices: Notice[],
): DecimalMark {
  const { mark, isGuess } = file.choose(evidence);
  const trained = input.decimal ?? mark;
  const isAmbiguous = evidence.ambiguousPoint + evidence.ambiguousComma > 0;
  const doubt = (decimal: DecimalMark): DecimalMark => {
    notices.push(decimalNotice({ decimal, evidence }, input.source, input.source));
    return decimal;
  };
  if (!isAmbiguous || mark === trained) return isGuess && !input.namedDecimal ? doubt(mark) : mark;
  const isShown = file.marks.includes(mark);
  if (file.isLikeTraining && (input.namedDecimal || !isShown))
    return isShown || !input.namedDecimal ? doubt(trained) : trained;
  if (isShown || (!isGuess && !input.namedDecimal)) return isGuess ? doubt(mark) : mark;
  refuse(
    'ambiguous-decimal',
    t(
      'The numbers in {0}, such as “{1}”, could have either decimal mark, and this file is not written like the training file. Say which.',
      quoted(input.source),
      ambiguousCell(evidence),
    ),
    ...DECIMAL_MARKS.map((decimal) => chooseDecimal(evidence, input.source, decimal)),
  );
}

/** Whether 10% could mean 0.1 to a model that was trained on numbers with no sign. */
export const mayBeFractions = ({ allPercents, percent, distribution }: SavedInput): boolean =>
  !allPercents && percent === null && (distribution?.cuts ?? []).every((cut) => Math.abs(cut) <= LARGEST_FRACTION);

export function settlePercent(
  input: SavedInput,
  { numbers, largestBare }: Findings,
  answer: PercentScale | null,
): Pick<FileInput, 'percent' | 'factor'> {
  const { source, allPercents } = input;
  const ask = (message: string): never => {
    throw new Refusal(percentQuestion(message, source));
  };
  const trained = input.percent ?? 'points';
  if (!allPercents) {
    const isInDoubt = numbers.percents > 0 && mayBeFractions(input);
    return {
      percent:
        answer ??
        (isInDoubt
          ? ask(
              t(
                '{0} has percent signs here, but had none in training, where its numbers could be fractions. Say which.',
                quoted(source),
              ),
            )
          : trained),
    };
  }
  const isInDoubt = largestBare > 0 && largestBare <= LARGEST_FRACTION;
  const shown = largestBare > LARGEST_FRACTION ? 'points' : trained;
  const percent =
    answer ??
    (isInDoubt
      ? ask(
          t(
            '{0} had percent signs in training, and here has numbers without one that could be fractions. Say which.',
            quoted(source),
          ),
        )
      : shown);
  return { percent, factor: percent === trained ? 1 : percent === 'fractions' ? 100 : 0.01 };
}

export function currencyNotices({ source, symbols }: SavedInput, { currencies }: NumberEvidence): Notice[] {
  const trained = symbols.match(/\p{Sc}/gu) ?? [];
  const others = currencies.filter((sign) => ![...sign].every((character) => symbols.includes(character)));
  if (trained.length === 0 || others.length === 0) return [];
  return [
    warning(
      'mixed-units',
      t(
        '{0} has amounts in {1}, and training had them in {2}. Each was read at face value.',
        quoted(source),
        listed(others),
        listed(trained),
      ),
    ),
  ];
}
