import Papa from 'papaparse';
import { fit } from '../../src/core/analyses/fit/compute';
import { savedModelOf } from '../../src/core/analyses/save/compute';
import { score } from '../../src/core/analyses/score/compute';
import { applyEdit } from '../../src/core/editing/apply-edit';
import { parseModel } from '../../src/core/scoring/load-model';
import { newAnalysis } from '../../src/core/spec/analysis';
import { writeJsonFile } from '../../src/core/spec/json-file';
import { SavedModelSchema } from '../../src/core/spec/saved-model';
import { contextOf, fileOf, job } from './lab';

export async function train(data, model, settings) {
  const context = contextOf(data, { ...settings, models: [model] });
  const [spec] = context.analysis.models;
  const text = writeJsonFile(await savedModelOf(context, spec), SavedModelSchema);
  return { context, spec, text, model: parseModel(text), fitted: await fit(context, spec) };
}

export async function scoreWith(model, content, { rangeBytes, edits = [], ...reading } = {}) {
  const chunks = [];
  const result = await score(
    job,
    {
      model,
      path: fileOf(content),
      choices: edits.reduce((choices, edit) => applyEdit(choices, edit, 0), newAnalysis({ data: '', reading })),
      rangeBytes,
    },
    async (bytes) => void chunks.push(bytes),
  );
  const text = Buffer.concat(chunks).toString();
  return { ...result, text, rows: Papa.parse(text, { header: true, skipEmptyLines: true }).data };
}
