import type { Notice } from '../core/report/notice';
import type { AnalysisDocument } from './document';
import type { Editors } from './editors';
import type { Readings } from './readings';

const underWay = new WeakMap<AnalysisDocument, Promise<boolean>>();

async function ask(
  editors: Editors,
  readings: Readings,
  document: AnalysisDocument,
  question?: Notice,
): Promise<boolean> {
  const change = document.analysis && (await readings.pick(document.analysis.data, question));
  if (!change) return false;
  const { analysis, uri, isUntouched } = document;
  // Saying how to read a file is still only looking at it.
  if (analysis && uri.scheme === 'untitled' && isUntouched)
    await editors.restart(document, { ...analysis, reading: { ...analysis.reading, ...change } });
  else document.edit({ kind: 'reading', change });
  return true;
}

/** Whether the user chose an encoding or a sheet. All who ask while the list is open share its answer. */
export function askReading(
  editors: Editors,
  readings: Readings,
  document: AnalysisDocument,
  question?: Notice,
): Promise<boolean> {
  const answer =
    underWay.get(document) ?? ask(editors, readings, document, question).finally(() => underWay.delete(document));
  underWay.set(document, answer);
  return answer;
}
