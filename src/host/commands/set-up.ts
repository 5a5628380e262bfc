import { t } from '@vscode/l10n';
import type { ColumnInfo } from '../../core/analyses/data/overview';
import { describeKind, firstTerm, formulaOf } from '../../core/editing/predictors';
import { predictorColumns, termColumns, writeFormula } from '../../core/language/formula';
import { parseFormula } from '../../core/language/parse-formula';
import { LIMITS } from '../../core/limits';
import { dotNames } from '../../core/model/choose-predictors';
import { problem } from '../../core/report/notice';
import { settingsOf } from '../../core/settings/nesting';
import { isBinary } from '../../core/spec/model';
import type { Settings } from '../../core/spec/settings';
import { overviewOf, targetAnalysis, type Lab } from '../lab';
import { showProblem } from '../progress';
import { askInSteps, type Choice } from '../quick-steps';

const columnChoice = (
  column: ColumnInfo,
  isChosen: boolean,
  description = describeKind(column),
): Choice<ColumnInfo> => ({ label: column.name, description, value: column, isChosen });

type Target = Pick<Settings, 'event' | 'family'>;

function targetChoices({ levels = [], event }: ColumnInfo, chosen?: Target): Choice<Target>[] {
  const events = levels.map((level) => ({
    label: level,
    description: levels.length > 2 ? t('against the rest') : '',
    value: { event: level, family: 'binary' as const },
    isChosen: level === (chosen ? chosen.event : event),
  }));
  if (levels.length <= 2 || levels.length > LIMITS.classes) return events;
  const family = (label: string, name: Target['family']): Choice<Target> => ({
    label,
    description: t('all {0} values', levels.length),
    value: { event: null, family: name },
    isChosen: chosen?.family === name,
  });
  return [family(t('Multinomial'), 'multinomial'), family(t('Ordinal'), 'ordinal'), ...events];
}

export async function setUpModel(lab: Lab, uri?: unknown): Promise<void> {
  const { document } = (await targetAnalysis(lab, uri)) ?? {};
  const { columns } = (document && (await overviewOf(lab, document))) ?? {};
  const model = document?.model;
  if (!document || !columns || !model) return;
  // Columns with two values are the likeliest outcomes, so they come first.
  const outcomes = columns
    .filter(({ levels = [], isPredictor }) => levels.length >= 2 && isPredictor)
    .sort((a, b) => Number(b.levelCount === 2) - Number(a.levelCount === 2));
  if (outcomes.length === 0)
    return showProblem(
      problem(
        'no-outcome',
        t('No column has a few repeated values that could be an outcome. Derive or bin one on the Data page.'),
      ),
    );

  const settings = settingsOf(model);
  const before = formulaOf(columns, model);
  let outcome = outcomes.find(({ name }) => name === before?.outcome) ?? outcomes[0];
  let target: Target | undefined =
    outcome.name === before?.outcome && (settings.event !== null || !isBinary(model)) ? settings : undefined;
  let predictors = columns.filter(({ name }) => before && predictorColumns(before).includes(name));
  const isDone = await askInSteps(t('Fit Logistic Regression'), [
    async (ask) => {
      const [picked = outcome] =
        (await ask({
          prompt: t('Choose the outcome'),
          choices: outcomes.map((column) => columnChoice(column, column === outcome)),
        })) ?? [];
      if (picked !== outcome) [outcome, target] = [picked, undefined];
    },
    async (ask) =>
      void ([target] = (await ask({
        prompt: t('Choose the event: the value of {0} to predict', outcome.name),
        choices: targetChoices(outcome, target),
      })) ?? [target]),
    async (ask) => {
      const choices = columns
        .filter((column) => column !== outcome)
        .map((column) =>
          columnChoice(
            column,
            predictors.includes(column),
            column.suggestsCategory ? t('as {0} categories', String(column.levelCount)) : undefined,
          ),
        );
      predictors = (await ask({ prompt: t('Choose the predictors'), choices, many: true })) ?? predictors;
    },
  ]);
  if (!isDone) return;

  // Predictors that stay keep their transforms and interactions.
  const names = predictors.map(({ name }) => name);
  const kept = before?.terms.filter((term) => termColumns(term).every((name) => names.includes(name))) ?? [];
  const added = columns.filter(
    ({ name }) => names.includes(name) && !kept.some((term) => termColumns(term).includes(name)),
  );
  const { terms } = parseFormula(`y ~ ${added.map(firstTerm).join(' + ') || '1'}`);
  const formula = writeFormula({ outcome: outcome.name, terms: [...kept, ...terms], offsets: before?.offsets ?? [] });
  const levels = outcome.name === before?.outcome ? settings.levels : null;
  document.edit(
    {
      kind: 'model',
      change: { formula, event: target?.event ?? null, family: target?.family ?? 'binary', levels, trials: null },
    },
    dotNames(columns, model),
  );
  document.show({ page: 'model', modelView: 'summary' });
}

export async function makeCrosstab(lab: Lab, uri?: unknown): Promise<void> {
  const { document } = (await targetAnalysis(lab, uri)) ?? {};
  const { columns } = (document && (await overviewOf(lab, document))) ?? {};
  if (!document?.analysis || !columns) return;
  const chosen = { ...document.analysis.crosstab };
  const ordered = columns.toSorted((a, b) => Number(!!b.levels && b.isPredictor) - Number(!!a.levels && a.isPredictor));
  const isDone = await askInSteps(
    t('Crosstab'),
    (['row', 'column'] as const).map((side) => async (ask) => {
      const choices = ordered
        .filter(({ name }) => side === 'row' || name !== chosen.row)
        .map((column) => columnChoice(column, column.name === chosen[side]));
      chosen[side] =
        (
          await ask({
            prompt: side === 'row' ? t('Choose the column for the rows') : t('Choose the column for the columns'),
            choices,
          })
        )?.[0].name ?? chosen[side];
    }),
  );
  if (!isDone) return;
  document.edit({ kind: 'crosstab', change: chosen });
  document.show({ page: 'crosstab' });
}
