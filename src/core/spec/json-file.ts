import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { refuse } from '../report/notice';
import { quoted } from '../text/phrases';

/** Checks a value against a schema and fills in its defaults, or refuses it with the place of the first fault. */
export function validated<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const place = quoted(v.getDotPath(issue) ?? '');
  if (issue.expected === 'never')
    refuse('invalid-setting', t('There is no setting {0}. Remove it or correct its name.', place));
  if (issue.received === 'undefined') refuse('invalid-setting', t('The setting {0} is missing.', place));
  refuse(
    'invalid-setting',
    t('The setting {0} cannot be {1}. Expected: {2}.', place, issue.received, issue.expected ?? issue.type),
  );
}

/** Reads one of the product's own versioned files. */
export function parseJsonFile<Schema extends v.GenericSchema>(
  text: string,
  schema: Schema,
  version: number,
  fromVersion1: (old: unknown) => v.InferOutput<Schema>,
): v.InferOutput<Schema> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    refuse(
      'invalid-json',
      t('The file is damaged: it is not valid JSON ({0}). Correct it or restore a copy.', (error as Error).message),
    );
  }
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(version)) }), value)) {
    refuse(
      'newer-version',
      t('The file was saved by a newer version of Logit Lab (format {0}). Update Logit Lab to open it.', value.version),
    );
  }
  return v.is(v.object({ version: v.literal(1) }), value) ? fromVersion1(value) : validated(schema, value);
}

/** Keys follow the schema's order, so that saving twice gives the same text. */
export function writeJsonFile<Schema extends v.GenericSchema>(value: v.InferOutput<Schema>, schema: Schema): string {
  return `${JSON.stringify(v.parse(schema, value), null, 2)}\n`;
}
