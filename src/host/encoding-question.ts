import type { AnalysisDocument } from './document';
import type { Editors } from './editors';
import type { Encodings } from './encodings';

const underWay = new WeakMap<AnalysisDocument, Promise<boolean>>();

async function ask(editors: Editors, encodings: Encodings, document: AnalysisDocument): Promise<boolean> {
  const encoding = document.analysis && (await encodings.pick(document.analysis.data));
  if (!encoding) return false;
  const { analysis, uri, isUntouched } = document;
  // Saying how to read a file is still only looking at it.
  if (analysis && uri.scheme === 'untitled' && isUntouched)
    await editors.restart(document, { ...analysis, reading: { ...analysis.reading, encoding } });
  else document.edit({ kind: 'reading', change: { encoding } });
  return true;
}

/** Whether the user chose an encoding. All who ask while the list is open share its answer. */
export function askEncoding(editors: Editors, encodings: Encodings, document: AnalysisDocument): Promise<boolean> {
  const question = underWay.get(document) ?? ask(editors, encodings, document).finally(() => underWay.delete(document));
  underWay.set(document, question);
  return question;
}
