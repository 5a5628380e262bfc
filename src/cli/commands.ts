import { t } from '@vscode/l10n';
import path from 'node:path';
import type { Context } from '../core/analyses/context';
import { crosstab } from '../core/analyses/crosstab/compute';
import { presentCrosstab } from '../core/analyses/crosstab/present';
import { describe } from '../core/analyses/describe/compute';
import { presentDescription } from '../core/analyses/describe/present';
import { fit } from '../core/analyses/fit/compute';
import { presentFit } from '../core/analyses/fit/present';
import { presentRun, run } from '../core/analyses/run/compute';
import { savedModelOf } from '../core/analyses/save/compute';
import { score, type ScoreResult } from '../core/analyses/score/compute';
import { presentScore } from '../core/analyses/score/present';
import { Engine } from '../core/engine/engine';
import { exportCode } from '../core/export/export-code';
import type { Target } from '../core/export/targets';
import type { Caller } from '../core/parallel/job';
import { documentOf } from '../core/render/document';
import { renderText } from '../core/render/text';
import { refuse } from '../core/report/notice';
import type { Report } from '../core/report/report';
import { type Analysis, ANALYSIS_VERSION, AnalysisSchema } from '../core/spec/analysis';
import { parseJsonFile, validated } from '../core/spec/json-file';
import { SavedModelSchema } from '../core/spec/saved-model';
import { quoted, suggestion } from '../core/text/phrases';
import { readJsonText, resolvePath } from '../node/files';
import type { Language } from '../node/language';
import { placedAt, readModel, rendererFor, writeModel, writeReport } from '../node/outputs';
import type { ThreadCrew } from '../node/thread-crew';
import { writeWhole } from '../node/write-whole';
import { analysisFrom, type Flags, readingFrom } from './analysis-from-flags';
import { print } from './terminal';

export class Commands {
  /** The files that this run reads, and so must not overwrite. */
  private readonly inputs: string[] = [];

  constructor(
    private readonly crew: ThreadCrew,
    private readonly caller: Caller,
    private readonly language: Language,
  ) {}

  private open(file: string, flags: Flags, analysis?: Analysis): Context {
    if (flags.report !== undefined) rendererFor(flags.report);
    this.inputs.push(file);
    this.crew.expect(file);
    return new Engine(this.crew).context(path.resolve(file), analysis ?? analysisFrom(file, flags), this.caller);
  }

  private async show(
    result: object,
    present: () => Report[],
    { report, json }: Flags,
    stream?: NodeJS.WriteStream,
  ): Promise<void> {
    if (report !== undefined)
      await writeReport(
        report,
        this.inputs,
        documentOf(path.basename(this.inputs[this.inputs.length - 1]), this.language, present()),
      );
    await print(json ? `${JSON.stringify(result)}\n` : renderText(present()), stream);
  }

  private async save(context: Context, { save, model: name }: Flags): Promise<void> {
    if (save === undefined) return;
    const { models } = context.analysis;
    const spec = name === undefined ? models[0] : models.find((model) => model.name === name);
    if (!spec)
      refuse(
        'usage',
        `${t('The analysis has no model {0}.', quoted(name ?? ''))} ${suggestion(
          name ?? '',
          models.map((model) => model.name),
        )}`,
      );
    await writeModel(path.resolve(save), this.inputs, await savedModelOf(context, spec));
  }

  async describe(file: string, flags: Flags): Promise<void> {
    const result = await describe(this.open(file, flags));
    await this.show(result, () => [presentDescription(result)], flags);
  }

  async crosstab(file: string, flags: Flags): Promise<void> {
    const result = await crosstab(this.open(file, flags));
    await this.show(result, () => [presentCrosstab(result)], flags);
  }

  async fit(file: string, flags: Flags): Promise<void> {
    const context = this.open(file, flags);
    const result = await fit(context, context.analysis.models[0]);
    await this.save(context, flags);
    await this.show(result, () => [presentFit(result)], flags);
  }

  async run(file: string, flags: Flags): Promise<void> {
    const analysis = parseJsonFile(readJsonText(file), AnalysisSchema, ANALYSIS_VERSION);
    this.inputs.push(file);
    const context = this.open(resolvePath(file, analysis.data), flags, analysis);
    const result = await run(context);
    await this.save(context, flags);
    await this.show(result, () => presentRun(result), flags);
  }

  /** Without --out the rows go to standard output and the summary to standard error. With --json, only the summary. */
  async predict(modelFile: string, file: string, flags: Flags): Promise<void> {
    const { out, json, report, threshold, dateOrder } = flags;
    if (report !== undefined) rendererFor(report);
    const saved = readModel(modelFile);
    const inputs = saved.inputs.map((input) => ({ ...input, dateOrder: dateOrder ?? input.dateOrder }));
    const model = validated(SavedModelSchema, { ...saved, inputs, threshold: threshold ?? saved.threshold });
    this.inputs.push(modelFile, model.data, file);
    this.crew.expect(file);
    const scoreInto = (write: (bytes: Uint8Array) => Promise<void>): Promise<ScoreResult> =>
      score(this.crew.job(this.caller), { model, path: file, reading: readingFrom(flags) }, write);
    const result = await (out === undefined
      ? scoreInto(json ? () => Promise.resolve() : print)
      : writeWhole(out, this.inputs, scoreInto));
    await this.show(
      result,
      () => [presentScore(result)],
      flags,
      out === undefined && !json ? process.stderr : process.stdout,
    );
  }

  async export(modelFile: string, { to, out }: { to: Target; out?: string }): Promise<void> {
    const model = readModel(modelFile);
    const code = exportCode(placedAt(path.resolve(out ?? 'script'), model), to);
    await (out === undefined ? print(code) : writeWhole(out, [modelFile, model.data], (write) => write(code)));
  }
}
