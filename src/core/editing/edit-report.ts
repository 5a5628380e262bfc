import { isInReport } from '../settings/report-contents';
import type { Analysis } from '../spec/analysis';
import { itemOf, modelPart, type ItemSpec, type ReportSpec } from '../spec/report';

export function withItemShown(analysis: Analysis, key: string, isShown: boolean): Analysis {
  const { report } = analysis;
  const without = (keys: readonly string[]): string[] => keys.filter((other) => other !== key);
  const usual = { ...analysis, report: { ...report, added: without(report.added), removed: without(report.removed) } };
  if (isInReport(usual, key) === isShown) return usual;
  const list = isShown ? 'added' : 'removed';
  return { ...usual, report: { ...usual.report, [list]: [...usual.report[list], key] } };
}

export function withItem(report: ReportSpec, key: string, change: Partial<ItemSpec>): ReportSpec {
  const item = { ...itemOf(report, key), ...change };
  const others = report.items.filter((other) => other.key !== key);
  const isPlain = item.caption === null && item.decimals.every((count) => count === null);
  return { ...report, items: isPlain ? others : [...others, item] };
}

/** Keys count the models, so those after one that is removed move up. */
export function withoutModel(report: ReportSpec, index: number): ReportSpec {
  const moved = (key: string): string[] => {
    const at = Number(/^model-(\d+)\//.exec(key)?.[1] ?? 0) - 1;
    return at === index ? [] : [at > index ? key.replace(modelPart(at), modelPart(at - 1)) : key];
  };
  const { model, added, removed, order, items } = report;
  return {
    ...report,
    model: model === null || model === index + 1 ? null : model - Number(model > index + 1),
    added: added.flatMap(moved),
    removed: removed.flatMap(moved),
    order: order.flatMap(moved),
    items: items.flatMap((item) => moved(item.key).map((key) => ({ ...item, key }))),
  };
}

/** The charts of one column have its name at the end of their keys. */
export function withRenamedItems(report: ReportSpec, from: string, to: string): ReportSpec {
  const renamed = (key: string): string => (key.endsWith(`:${from}`) ? key.slice(0, -from.length) + to : key);
  const { added, removed, order, items } = report;
  return {
    ...report,
    added: added.map(renamed),
    removed: removed.map(renamed),
    order: order.map(renamed),
    items: items.map((item) => ({ ...item, key: renamed(item.key) })),
  };
}
