// The analysis's own report: the tables and figures that were chosen, in their order, with the troubles that bear on them.
import { t } from '@vscode/l10n';
import { parseFormula } from '../../language/parse-formula';
import { attempt, warning, type Notice } from '../../report/notice';
import { asPart, withDecimals, withKeys, type Block, type NoticeBlock, type Report } from '../../report/report';
import { inReportOrder, isInReport, mayBeInReport } from '../../settings/report-contents';
import type { ModelSpec } from '../../spec/model';
import { itemOf, modelPart, type ItemSpec } from '../../spec/report';
import { columnLabel } from '../../table/labels';
import { compare } from '../compare/compute';
import { presentComparison } from '../compare/present';
import { tableOf, type Context } from '../context';
import { crosstab } from '../crosstab/compute';
import { presentCrosstab } from '../crosstab/present';
import { describe } from '../describe/compute';
import { presentDescription } from '../describe/present';
import { lackOf, withResults } from '../fit/compute';
import { presentFit } from '../fit/present';
import { nameOfResult, RESULTS } from '../fit/results/results';
import { labelsOf } from '../labels';
import { hasCrosstab, namedPart } from '../run/compute';

/** A table, figure or paragraph, as the Report page lists it. */
export interface Item {
  key: string;
  kind: Block['kind'];
  /** Its own title, whatever its caption. */
  title: string;
  part: string;
  /** The columns whose decimals can be set. */
  columns: { index: number; heading: string }[];
}

export interface Composition {
  title: string;
  reports: Report[];
  items: Item[];
  /** Why a part, or something that was added, has no results. */
  problems: Notice[];
}

const blocksOf = ({ sections }: Report): Block[] => sections.flatMap(({ blocks }) => blocks);

async function modelReport(
  context: Context,
  spec: ModelSpec,
  part: string,
  isWanted: (start: string) => boolean,
  isShown: (key: string) => boolean,
): Promise<Report> {
  const wanted = RESULTS.filter((own) => isWanted(`${part}/${nameOfResult(own)}/`) && !lackOf(own, spec));
  const result = await withResults(context, spec, wanted);
  const shown = wanted.filter((own) =>
    withKeys(`${part}/${nameOfResult(own)}`, own.present(result)).some(({ blocks }) =>
      blocks.some(({ key }) => key && isShown(key)),
    ),
  );
  return asPart(part, presentFit(result, shown));
}

async function partsOf(
  context: Context,
  isWanted: (start: string) => boolean,
  isShown: (key: string) => boolean,
  onProblem: (problem: Notice) => void,
): Promise<Report[]> {
  const { analysis } = context;
  const parts: Report[] = [];
  const add = async (part: string, name: string, make: () => Promise<Report>): Promise<void> => {
    if (isWanted(`${part}/`)) parts.push(...(await namedPart(name, make, onProblem)));
  };
  await tableOf(context);
  await add('describe', t('Describe'), async () => asPart('describe', presentDescription(await describe(context))));
  if (hasCrosstab(analysis))
    await add('crosstab', t('Crosstab'), async () => asPart('crosstab', presentCrosstab(await crosstab(context))));
  const fitted = [...analysis.models.entries()].filter(([, { formula }]) => formula.trim() !== '');
  for (const [at, spec] of fitted)
    await add(modelPart(at), spec.name, () => modelReport(context, spec, modelPart(at), isWanted, isShown));
  if (fitted.length > 1)
    await add('compare', t('Compare'), async () => asPart('compare', presentComparison(await compare(context))));
  return parts;
}

function itemFor(block: Block, { title: part }: Report): Item {
  const { key = '', kind } = block;
  if (block.kind === 'notice')
    return { key, kind, part, title: block.code === 'methods' ? t('Methods') : t('Summary'), columns: [] };
  const table =
    block.kind === 'table' ? block : block.diagram && 'table' in block.diagram ? block.diagram.table : undefined;
  const columns =
    table?.columns.flatMap((heading, index) => (table.figures?.some((row) => row[index]) ? { index, heading } : [])) ??
    [];
  return { key, kind, part, title: block.title, columns };
}

/** Everything that a report could hold. */
export async function catalogue(context: Context): Promise<Item[]> {
  const always = (): boolean => true;
  const parts = await partsOf({ ...context, isForPrint: true }, always, always, () => undefined);
  return parts.flatMap((part) => blocksOf(part).flatMap((block) => (block.key ? itemFor(block, part) : [])));
}

function asChosen(block: Block, { caption, decimals }: ItemSpec): Block {
  if (block.kind === 'notice') return block;
  const given = (column: number): number | undefined => decimals.at(column) ?? undefined;
  const title = caption ?? block.title;
  if (block.kind === 'table') return { ...withDecimals(block, true, given), title, figures: undefined };
  const { diagram } = block;
  return {
    ...block,
    title,
    diagram: diagram && 'table' in diagram ? { ...diagram, table: withDecimals(diagram.table, true, given) } : diagram,
  };
}

/** Troubles that concern only what a model predicts, and so only a report that shows that. */
const OF_PREDICTIONS = /\/(?:classification|charts|validation|performance|markers)\/|\/words\/fit$/;

export async function compose(context: Context, onProblem?: (problem: Notice) => void): Promise<Composition> {
  const { analysis } = context;
  const { report: spec } = analysis;
  const problems: Notice[] = [];
  const isShown = (key: string): boolean => isInReport(analysis, key);
  const parts = await partsOf(
    { ...context, isForPrint: true },
    (start) => mayBeInReport(analysis, start),
    isShown,
    onProblem ?? ((own) => problems.push(own)),
  );
  const found = new Map(
    parts.flatMap((part) =>
      blocksOf(part).flatMap((block) =>
        block.key && isShown(block.key) ? [[block.key, { block, part }] as const] : [],
      ),
    ),
  );
  const chosen = inReportOrder(analysis, [...found.keys()]).flatMap((key) => found.get(key) ?? []);
  const gone = spec.added.filter((key) => !found.has(key));
  if (gone.length > 0 && problems.length === 0)
    problems.push(
      warning('items-gone', t('Tables or figures that were added to the report no longer exist: {0}.', gone.length), {
        label: t('Forget them'),
        edit: { kind: 'report', change: { added: spec.added.filter((key) => found.has(key)) } },
      }),
    );

  const modelCount = new Set(chosen.flatMap(({ block }) => /^model-\d+/.exec(block.key ?? '') ?? [])).size;
  const headingOf = ({ block, part }: (typeof chosen)[number]): string => {
    if (modelCount > 1) return part.title;
    if (block.kind === 'notice' && block.code === 'methods') return t('Methods');
    return spec.preset === 'paper' || block.key?.startsWith('model-') ? t('Results') : part.title;
  };
  const reports: Report[] = [];
  const told = new Set<string>();
  for (const own of chosen) {
    const { block, part } = own;
    const title = headingOf(own);
    if (reports.at(-1)?.title !== title) reports.push({ title, sections: [{ id: title, blocks: [] }] });
    const keys = chosen.filter((other) => other.part === part).map((other) => other.block.key ?? '');
    // A part's troubles come after its methods, and before the first of its numbers.
    const isMethods = block.kind === 'notice' && block.code === 'methods' && keys.length > 1;
    const troubles = blocksOf(part).filter(
      (other): other is NoticeBlock =>
        other.kind === 'notice' &&
        !other.key &&
        !isMethods &&
        !told.has(other.message) &&
        (other.code !== 'one-class' || keys.some((key) => OF_PREDICTIONS.test(key))),
    );
    for (const { message } of troubles) told.add(message);
    const shown = asChosen(block, itemOf(spec, block.key ?? ''));
    reports[reports.length - 1].sections[0].blocks.push(
      ...(block.kind === 'notice' ? [shown, ...troubles] : [...troubles, shown]),
    );
  }
  return {
    title: spec.title ?? (await usualTitle(context)),
    reports,
    items: chosen.map(({ block, part }) => itemFor(block, part)),
    problems,
  };
}

export async function usualTitle(context: Context): Promise<string> {
  const { models, report } = context.analysis;
  const outcomes = models.flatMap(({ formula }) => attempt(() => parseFormula(formula).outcome).value ?? []);
  const outcome = (report.model === null ? undefined : outcomes.at(report.model - 1)) ?? outcomes.at(-1);
  return outcome === undefined
    ? t('Description of the data')
    : t('Logistic regression of {0}', columnLabel(await labelsOf(context), outcome));
}
