import { t } from '@vscode/l10n';
import { plainLabel } from '../../../model/coding/term-labels';
import { exposureOf, subgroupOf, type Subgroup } from '../../../model/effects/subgroups';
import { describeJointTests } from '../../../model/inference/joint-tests';
import { attemptAsync } from '../../../report/notice';
import { outlineBlock, type Block } from '../../../report/report';
import {
  columnLabel,
  headingLabel,
  levelEquation,
  levelLabel,
  measureLabel,
  outcomeLabel,
} from '../../../table/labels';
import { formatP } from '../../../text/format';
import { inProse, sentences } from '../../../text/phrases';
import { countsText, effectCells, predictorLabel, type EffectRow } from '../effect-rows';
import type { FitBasis } from '../estimates';
import { forestPlot } from './forest';
import { inView, type Result } from './result';
import { countsHeading, totalCounts } from './tables';

type Fields = { subgroups?: Subgroup[]; exposure?: string };

function subgroupBlocks(subgroups: readonly Subgroup[], exposure: string, basis: FitBasis): Block[] {
  const { labels, oddsRatios, spec } = basis;
  const overall = oddsRatios.filter(({ name }) => name === exposure);
  const [{ levels, moderators }] = overall;
  const reference = levels.find(({ isReference }) => isReference)?.level ?? '';
  const others = [
    ...new Set(oddsRatios.filter(({ name }) => name !== exposure).map(({ name }) => plainLabel(labels, name))),
  ];
  const notes = [
    others.length > 0
      ? t(
          'Each odds ratio comes from the rows of its subgroup alone, adjusted for {0}, except where one of those defines the subgroup.',
          inProse(others),
        )
      : t('Each odds ratio comes from the rows of its subgroup alone.'),
    t('Interactions were tested by {0}.', describeJointTests(spec)),
  ];
  // One table and one plot for each odds ratio that the exposure has.
  return subgroups[0].levels[0].coefficients.flatMap(({ level, outcome }, k) => {
    const whole = overall.find((own) => own.outcome === outcome)?.ratios.find((own) => own.level === level);
    const rows: EffectRow[] = [
      ...(moderators.length === 0
        ? [{ key: '', label: t('Overall'), counts: totalCounts(basis), estimate: whole?.estimate }]
        : []),
      ...subgroups.flatMap(({ name, interaction, levels: own }) => [
        { key: name, label: measureLabel(labels, name), p: interaction.p },
        ...own.map((group) => ({
          key: group.name,
          label: levelLabel(labels, name, group.name),
          isIndented: true,
          counts: countsText({ cases: group.rows, events: group.events }),
          estimate: group.coefficients[k],
        })),
      ]),
    ];
    const change =
      level === undefined
        ? predictorLabel(labels, overall[0]).replace(headingLabel(labels, exposure), () =>
            columnLabel(labels, exposure),
          )
        : t(
            '{0} ({1})',
            plainLabel(labels, exposure),
            t('{0} vs {1}', levelLabel(labels, exposure, level), levelLabel(labels, exposure, reference)),
          );
    const title = t(
      'Association of {0} with {1}, by subgroup',
      change,
      outcome === undefined ? outcomeLabel(basis) : levelEquation(labels, basis.outcome, outcome),
    );
    const pOf = ({ p }: EffectRow): string => (p === undefined ? '' : formatP(p));
    const headings: [string, string, string, string] = [
      t('Subgroup'),
      countsHeading(basis),
      t('OR (95% CI)'),
      t('p for interaction'),
    ];
    const outline = rows.map((row) => ({
      cells: [row.label, row.counts ?? '', effectCells(row)[0], row.estimate ? effectCells(row)[1] : '', pOf(row)],
      isIndented: row.isIndented,
    }));
    const lost = rows.some(({ estimate }) => estimate && Number.isNaN(estimate.estimate))
      ? [
          t(
            'An odds ratio is not estimable where the subgroup has too few events, or lacks one of the levels compared.',
          ),
        ]
      : [];
    const suffix = k === 0 ? '' : `:${k + 1}`;
    return [
      ...forestPlot(`subgroup-forest${suffix}`, title, headings, rows, [...notes, ...lost], pOf),
      outlineBlock(`subgroups${suffix}`, title, headings.toSpliced(3, 0, t('p')), outline, [
        sentences(...notes, ...lost),
      ]),
    ];
  });
}

export const subgroupsResult: Result<Fields> = {
  views: inView('effects'),
  async compute({ fit: { setup }, inference, kept, notify }) {
    const { exposure: column, subgroups: names } = setup.spec.results;
    if (column === null) return {};
    const tried = async <T>(work: () => T | Promise<T>): Promise<T[]> => {
      const { value, problem } = await attemptAsync(() => Promise.resolve().then(work));
      if (problem) notify({ ...problem, severity: 'warning' });
      return problem ? [] : [value];
    };
    const [exposure] = await tried(() => exposureOf(setup, column));
    if (!exposure || names.length === 0) return {};
    if (!inference.covariance) return undefined;
    const subgroups: Subgroup[] = [];
    for (const name of names)
      subgroups.push(...(await tried(() => kept(`subgroup ${name}`, (job) => subgroupOf(job, setup, exposure, name)))));
    return { subgroups, exposure: exposure.name };
  },
  present: ({ subgroups = [], exposure = '', ...basis }) =>
    subgroups.length > 0 ? [{ id: 'subgroups', blocks: subgroupBlocks(subgroups, exposure, basis) }] : [],
  describe: ({ labels, spec: { results } }) =>
    results.subgroups.length > 0
      ? [
          t(
            'The association with {0} was also estimated within subgroups of {1}, and effect modification was tested by adding an interaction to the model.',
            columnLabel(labels, results.exposure ?? ''),
            inProse(results.subgroups.map((name) => columnLabel(labels, name))),
          ),
        ]
      : [],
};
