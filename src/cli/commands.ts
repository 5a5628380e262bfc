import { t } from '@vscode/l10n';
import path from 'node:path';
import { compare } from '../core/analyses/compare/compute';
import { presentComparison } from '../core/analyses/compare/present';
import type { Context } from '../core/analyses/context';
import { crosstab } from '../core/analyses/crosstab/compute';
import { presentCrosstab } from '../core/analyses/crosstab/present';
import { describe } from '../core/analyses/describe/compute';
import { presentDescription } from '../core/analyses/describe/present';
import { fit } from '../core/analyses/fit/compute';
import { fitOf } from '../core/analyses/fit/fitted';
import { presentFit } from '../core/analyses/fit/present';
import { compose, usualTitle, type Composition } from '../core/analyses/report/compose';
import { namedPart, presentRun, run, stop } from '../core/analyses/run/compute';
import { savedModelOf } from '../core/analyses/save/compute';
import { score, type ScoreResult } from '../core/analyses/score/compute';
import { presentScore } from '../core/analyses/score/present';
import { Engine } from '../core/engine/engine';
import { exportCode } from '../core/export/export-code';
import type { CodeChoice } from '../core/export/targets';
import { parseAnalysis } from '../core/formats/parse-analysis';
import { savedScorecard } from '../core/model/scorecard/points';
import type { Caller } from '../core/parallel/job';
import { documentOf } from '../core/render/document';
import { renderText, type Hints } from '../core/render/text';
import { attemptAsync, refuse, type Remedy } from '../core/report/notice';
import type { Report } from '../core/report/report';
import { checkCompatible } from '../core/settings/compatibility';
import { wantedSettings } from '../core/settings/nesting';
import { openFile } from '../core/sources/sources';
import { newAnalysis, type Analysis, type Reading } from '../core/spec/analysis';
import { validated } from '../core/spec/json-file';
import { SavedModelSchema } from '../core/spec/saved-model';
import { quoted, suggestion } from '../core/text/phrases';
import { readJsonText, resolvePath, STANDARD_INPUT, takeStandardInput } from '../node/files';
import type { Language } from '../node/language';
import { placedAt, readModel, rendererFor, writeModel, writeReport } from '../node/outputs';
import type { ThreadPool } from '../node/thread-pool';
import { writeWhole } from '../node/write-whole';
import { analysisFrom, readingFrom, type Flags } from './analysis-from-flags';
import { hintsFor } from './hints';
import { print } from './terminal';

function checkReportFlags({ report, title, preset }: Flags): void {
  if (report !== undefined) rendererFor(report);
  else if ((title ?? preset) !== undefined)
    refuse('usage', t('--title and --preset describe a report, so they need --report.'));
}

/** The analysis's own report, or with --preset that one. */
function composed(context: Context, { preset }: Flags): Promise<Composition> {
  const { analysis } = context;
  const report =
    preset === undefined ? analysis.report : { ...analysis.report, preset, added: [], removed: [], order: [] };
  return compose({ ...context, analysis: { ...analysis, report } }, stop);
}

const absolute = (file: string): string => (file === STANDARD_INPUT ? file : path.resolve(file));

export class Commands {
  /** The files that this run reads, and so must not overwrite. */
  private readonly inputs: string[] = [];
  /** There are none where no flag would reach the remedy, as in a saved analysis. */
  hints: Hints = () => [];

  constructor(
    private readonly workers: ThreadPool,
    private readonly caller: Caller,
    private readonly language: Language,
  ) {}

  private async namesIn(file: string, reading: Reading): Promise<string[]> {
    return (await openFile(this.workers.job(this.caller), absolute(file), reading, { headOnly: true })).layout.names;
  }

  /** `namesIn` finds the file's columns, which can itself raise questions that a flag answers. */
  private async analysisOf(
    file: string,
    flags: Flags,
    namesIn = (reading: Reading) => this.namesIn(file, reading),
  ): Promise<Analysis> {
    const job = this.workers.job(this.caller);
    const reading = readingFrom(flags);
    if (file === STANDARD_INPUT) await job.wait(takeStandardInput(), t('Reading the file'));
    const { content } = await job.wait(job.files.unpacked(absolute(file)), t('Unpacking the file'));
    this.workers.expect(content);
    this.hints = hintsFor(content, flags, newAnalysis({ data: file, reading }));
    const analysis = analysisFrom(file, flags, await namesIn(reading));
    this.hints = hintsFor(content, flags, analysis);
    return analysis;
  }

  private async open(file: string, flags: Flags, describes: boolean, analysis?: Analysis): Promise<Context> {
    checkReportFlags(flags);
    this.inputs.push(file);
    if (analysis) this.workers.expect(file);
    const own = analysis ?? (await this.analysisOf(file, flags));
    if (!analysis) for (const spec of own.models) checkCompatible(wantedSettings(spec));
    return new Engine(this.workers, !describes).context(absolute(file), own, this.caller);
  }

  /** `printed` gives what a report holds, if that is not just what the terminal shows. */
  private async show(
    result: object,
    present: () => Report[],
    { report, title, json }: Flags,
    printed = (): Promise<Pick<Composition, 'title' | 'reports'>> =>
      Promise.resolve({ title: present()[0].title, reports: present() }),
    stream?: Parameters<typeof print>[1],
  ): Promise<void> {
    if (report !== undefined) {
      const made = await printed();
      await writeReport(report, this.inputs, documentOf(title ?? made.title, this.language, made.reports));
    }
    const withFlags = (key: string, value: unknown): unknown =>
      key === 'labels' || key === 'finding'
        ? undefined
        : key === 'remedies'
          ? (value as Remedy[]).map((remedy) => ({ ...remedy, flag: this.hints(remedy).at(0)?.flag }))
          : value;
    await print(json ? `${JSON.stringify(result, withFlags)}\n` : renderText(present(), this.hints), stream);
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
    const result = await describe(await this.open(file, flags, true));
    await this.show(result, () => [presentDescription(result)], flags);
  }

  async crosstab(file: string, flags: Flags): Promise<void> {
    const result = await crosstab(await this.open(file, flags, false));
    await this.show(result, () => [presentCrosstab(result)], flags);
  }

  async fit(file: string, flags: Flags): Promise<void> {
    const began = performance.now();
    const context = await this.open(file, flags, flags.preset !== undefined);
    const opening = performance.now() - began;
    const [spec] = context.analysis.models;
    const result = await fit(context, spec);
    // Finding the names is most of the reading of a workbook or a gzip file.
    result.timings.read += opening;
    await this.save(context, flags);
    await this.show(
      result,
      () => [presentFit(result)],
      flags,
      async () => {
        if (flags.preset !== undefined) return composed(context, flags);
        const title = flags.title ?? (await usualTitle(context));
        return { title, reports: [{ ...presentFit(await fit({ ...context, isForPrint: true }, spec)), title }] };
      },
    );
  }

  async compare(file: string, flags: Flags): Promise<void> {
    const context = await this.open(file, flags, false);
    const { models } = context.analysis;
    if (models.length < 2) refuse('usage', t('Give --formula once for each model, and at least twice.'));
    for (const spec of models) await namedPart(spec.name, () => fitOf(context, spec));
    const result = await compare(context);
    await this.show(
      result,
      () => [presentComparison(result)],
      flags,
      async () => {
        const report = presentComparison(await compare({ ...context, isForPrint: true }));
        return { title: report.title, reports: [report] };
      },
    );
  }

  async run(file: string, flags: Flags): Promise<void> {
    if (flags.model !== undefined && flags.save === undefined)
      refuse('usage', t('--model says which model to save, so it needs --save.'));
    const analysis = parseAnalysis(readJsonText(file));
    this.inputs.push(file);
    const context = await this.open(resolvePath(file, analysis.data), flags, true, analysis);
    const result = await run(context);
    await this.save(context, flags);
    await this.show(
      result,
      () => presentRun(result),
      flags,
      () => composed(context, flags),
    );
  }

  /** Without --out the rows go to standard output and the summary to standard error. With --json, only the summary. */
  async predict(modelFile: string, file: string, flags: Flags): Promise<void> {
    const { out, json, threshold, reasons } = flags;
    checkReportFlags(flags);
    const saved = readModel(modelFile);
    if (threshold !== undefined && saved.outcome.family !== 'binary')
      refuse('usage', t('A threshold applies only to a binary outcome.'));
    if (reasons !== undefined && !savedScorecard(saved)) refuse('usage', t('Reasons apply only to a scorecard.'));
    const scorecard = { ...saved.options.scorecard, ...(reasons !== undefined && { reasons }) };
    const model = validated(SavedModelSchema, {
      ...saved,
      options: { ...saved.options, scorecard },
      threshold: threshold ?? saved.threshold,
    });
    const choices = await this.analysisOf(file, flags, async (reading) => [
      ...saved.inputs.flatMap(({ source, name }) => [source, name]),
      ...((await attemptAsync(() => this.namesIn(file, reading))).value ?? []),
    ]);
    this.inputs.push(modelFile, model.data, file);
    const scoreInto = (write: (bytes: Uint8Array) => Promise<void>): Promise<ScoreResult> =>
      score(this.workers.job(this.caller), { model, path: absolute(file), choices }, write);
    const result = await (out === undefined
      ? scoreInto(json ? () => Promise.resolve() : print)
      : writeWhole(out, this.inputs, scoreInto));
    await this.show(
      result,
      () => [presentScore(result)],
      flags,
      undefined,
      out === undefined && !json ? process.stderr : process.stdout,
    );
  }

  async export(modelFile: string, { to, dialect, out }: CodeChoice & { out?: string }): Promise<void> {
    if (dialect !== undefined && to !== 'sql') refuse('usage', t('A dialect applies only to SQL.'));
    const model = readModel(modelFile);
    const code = exportCode(placedAt(path.resolve(out ?? 'script'), model), { to, dialect });
    await (out === undefined ? print(code) : writeWhole(out, [modelFile, model.data], (write) => write(code)));
  }
}
