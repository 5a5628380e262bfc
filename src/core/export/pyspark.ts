import { t } from '@vscode/l10n';
import { INTERCEPT } from '../model/coding/columns';
import { settingsOf } from '../settings/nesting';
import type { SavedModel } from '../spec/saved-model';
import { planFile } from './file-plan';
import { Names } from './names';
import type { Assignment } from './program';
import { importsFor, pathLines } from './python';
import { pythonList, pythonText } from './python-spelling';
import { introduction, planRefit, rowCountWarning, type Frame, type Refit } from './refit';
import { hashComments, labelComment, lines, listOf } from './shared-text';
import { refuseExport, type Spelling } from './spelling';
import { SQL_DIALECTS } from './sql-dialects';
import { layersOf, sqlSpelling } from './sql-spelling';
import { pythonTypedReading } from './typed-files';
import { firstYear } from './written-cells';

const IMPORTS: Record<string, string>[] = [
  { csv: 'import csv', sys: 'import sys', warnings: 'import warnings' },
  {
    np: 'import numpy as np',
    pd: 'import pandas as pd',
    LogisticRegression: 'from pyspark.ml.classification import LogisticRegression',
    VectorAssembler: 'from pyspark.ml.feature import VectorAssembler',
    vector_to_array: 'from pyspark.ml.functions import vector_to_array',
    GeneralizedLinearRegression: 'from pyspark.ml.regression import GeneralizedLinearRegression',
    SparkSession: 'from pyspark.sql import SparkSession',
    F: 'from pyspark.sql import functions as F',
    StructType: 'from pyspark.sql.types import StringType, StructField, StructType',
  },
];

/** Spark's SQL, with dates read from the text of a file. */
function sparkSpelling(model: SavedModel): Spelling {
  const spelling = sqlSpelling(model, SQL_DIALECTS.spark);
  const datePart =
    (part: string) =>
    (days: string): string =>
      `CAST(${part}(DATE_FROM_UNIX_DATE(CAST(${days} AS INT))) AS DOUBLE)`;
  return {
    ...spelling,
    readDate(input, format, scope) {
      const cell = spelling.readText(input, scope);
      const from = firstYear(model, input);
      const written =
        from === null
          ? cell
          : `CONCAT(LEFT(${cell}, LENGTH(${cell}) - 2), ${from} + PMOD(TRY_CAST(RIGHT(${cell}, 2) AS INT) - ${from}, 100))`;
      const pattern = spelling.text(format.replace(/%y/i, 'yyyy').replace('%m', 'M').replace('%d', 'd'));
      const days = scope.define(`CAST(UNIX_DATE(TO_DATE(TRY_TO_TIMESTAMP(${written}, ${pattern}))) AS DOUBLE)`);
      if (scope.toleratesGaps) scope.require(`(${days} IS NOT NULL OR ${cell} IS NULL)`);
      return days;
    },
    operations: { ...spelling.operations, year: datePart('YEAR'), month: datePart('MONTH') },
  };
}

/** The lines that leave `fit` and `estimates`, and the probability and the class number in what `fit` transforms. */
function fitCode(
  { outcome: { family, classes }, options, threshold }: SavedModel,
  { roles }: Refit,
): { fit: string; probability: string; index: string } {
  const { lambda, alpha, standardize } = settingsOf(options);
  const index = `(probability > ${threshold}).cast("int")`;
  const estimates = 'estimates = zip(names, [fit.intercept, *fit.coefficients])';
  if (family === 'binary' && !lambda) {
    const settings = listOf(
      'family="binomial", weightCol="weight", tol=1e-12, maxIter=200',
      roles.offset && `offsetCol="${roles.offset}"`,
    );
    return {
      fit: `fit = GeneralizedLinearRegression(${settings}).fit(training)\n${estimates}`,
      probability: 'F.col("prediction")',
      index,
    };
  }
  if (roles.offset || roles.trials)
    refuseExport(t('Spark cannot combine a penalty with an offset or trials. Export R or SQL.'));
  if (family === 'multinomial') {
    return {
      fit: `fit = LogisticRegression(family="multinomial", weightCol="weight", tol=1e-15, maxIter=5000).fit(training)
weights = [[intercept, *slopes] for intercept, slopes in zip(fit.interceptVector, fit.coefficientMatrix.toArray())]
estimates = [(f"{outcome}: {name}", own - reference) for outcome, row in zip(${pythonList(classes.slice(1))}, weights[1:]) for name, own, reference in zip(names, row, weights[0])]`,
      probability: 'F.array_max(vector_to_array("probability"))',
      index: 'F.col("prediction").cast("int")',
    };
  }
  // Spark standardises with divisor n - 1 and glmnet with n, so each part of the penalty is rescaled to match.
  const ratio = standardize === false ? '1' : '((n - 1) / n) ** 0.5';
  return {
    fit: `n = training.agg(F.sum("weight")).first()[0]
ratio = ${ratio}  # ${t('Spark standardises with divisor n - 1, and glmnet with n.')}
lasso, ridge = ${lambda} * ${alpha} * ratio, ${lambda} * (1 - ${alpha}) * ratio**2
fit = LogisticRegression(weightCol="weight", regParam=lasso + ridge, elasticNetParam=lasso / (lasso + ridge),
                         standardization=${standardize === false ? 'False' : 'True'}, tol=1e-15, maxIter=5000).fit(training)
${estimates}`,
    probability: 'vector_to_array("probability")[1]',
    index,
  };
}

const sqlText = (code: string): string => pythonText(code.replace(/\n {6}(?=WHEN)/g, ' '));

/** Statements that add a frame's columns to `data`, and whether each row counts as `flag`. */
function frameLines({ assignments, columns, conditions }: Frame, flag: string): string[] {
  const values = columns.map(({ levels, ...own }): Assignment => ({
    ...own,
    code: levels ? `CASE ${own.code} ${levels.map((level, k) => `WHEN ${level} THEN ${k}e0`).join(' ')} END` : own.code,
  }));
  const isUsable = [...conditions, ...columns.map(({ name }) => `${name} IS NOT NULL`)].join(' AND ') || 'TRUE';
  return [
    ...layersOf([...assignments, ...values]).flatMap((layer) => [
      '    data = data.selectExpr(',
      '        "*",',
      ...layer.map((own) => `        ${sqlText(`${own.code} AS ${own.name}`)},${labelComment(own)}`),
      '    )',
    ]),
    `    data = data.withColumn("${flag}", F.expr(${sqlText(isUsable)}))`,
  ];
}

/** Spark has no reader of workbooks, so pandas reads one for it. */
function workbookReading(model: SavedModel): { definition: string; training: string } {
  const { definition, statement } = pythonTypedReading(model, planFile(model), 'read_sheet');
  const renamed = model.inputs
    .filter(({ heading }) => heading === null)
    .map(({ position, source }) => `    names[${position}] = ${pythonText(source)}`);
  const toSpark = lines(
    'def to_spark(rows):',
    '    names = list(rows.columns)',
    ...renamed,
    '    cells = rows.astype(object).where(rows.notna(), None).values.tolist()',
    '    return spark.createDataFrame(cells, StructType([StructField(name, StringType()) for name in names]))',
  );
  return {
    definition: `${definition}\n\n\n${toSpark}\n\n\ndef read(path):\n    return to_spark(read_sheet(path))`,
    training: `${statement}\nrows = to_spark(rows)`,
  };
}

/** Cells as text, as they would be in a CSV file. Timestamps are in UTC, by the session's setting. */
const PARQUET_READING = `def read(path):
    rows = spark.read.parquet(path)
    def as_text(name, kind):
        cells = rows["\`" + name.replace("\`", "\`\`") + "\`"]
        text = (cells.cast("double") if kind == "float" else cells).cast("string")
        return F.upper(text) if kind == "boolean" else F.regexp_replace(text, " 00:00:00$", "")
    return rows.select([as_text(name, kind).alias(name.strip()) for name, kind in rows.dtypes])`;

function readFunction({ reading, inputs }: SavedModel): string {
  if (reading.format === 'parquet') return PARQUET_READING;
  const renamed = inputs
    .filter(({ heading }) => heading === null)
    .map(
      ({ position, source }) => `    rows = rows.withColumnRenamed(rows.columns[${position}], ${pythonText(source)})`,
    );
  const trimming = reading.isPadded && 'ignoreLeadingWhiteSpace=True, ignoreTrailingWhiteSpace=True';
  return lines(
    'def read(path):',
    `    rows = spark.read.csv(${listOf('path, multiLine=True', trimming, '**dialect')})`,
    ...renamed,
    '    return rows',
  );
}

function checkTextFile({ reading }: SavedModel): void {
  if (reading.dataLine > 2 || reading.footerLines > 0 || reading.headerLine === 0 || reading.encoding !== 'utf-8')
    refuseExport(
      t(
        'Spark needs a UTF-8 file with nothing above the header or below the data. Save the data that way and fit again.',
      ),
    );
  if (reading.hasRowNames || (reading.delimiter === ' ' && reading.isPadded))
    refuseExport(
      t('Spark reads neither row names nor columns lined up with spaces. Save the data as CSV and fit again.'),
    );
}

export function exportPyspark(model: SavedModel): string {
  const { reading, outcome } = model;
  if (outcome.family === 'ordinal') refuseExport(t('Spark has no ordinal regression. Export Python, R or SQL.'));
  if (reading.format === 'text') checkTextFile(model);
  const workbook = reading.format === 'workbook' ? workbookReading(model) : undefined;
  const refit = planRefit(model, sparkSpelling(model), new Names([], true), true);
  const { predictors, outcomes, roles, terms } = refit;
  const { fit, probability, index } = fitCode(model, refit);
  const names = predictors.columns.filter(({ name }) => terms.includes(name)).map(({ column }) => column);
  const body = `${workbook?.definition ?? readFunction(model)}


def predictors(rows):
    data = rows.select(F.struct("*").alias("input_row"))
${lines(...frameLines(predictors, 'usable'))}
    data = data.fillna(0.0, ${pythonList(predictors.columns.map(({ name }) => name))})
    return VectorAssembler(inputCols=${pythonList(terms)}, outputCol="features").transform(data)


def outcomes(data):
${lines(...frameLines(outcomes, 'known'))}
    return data.where("usable AND known").selectExpr(
        "*", "${roles.outcome}${roles.trials ? ` / ${roles.trials}` : ''} AS label", "${roles.weights ?? '1e0'}${roles.trials ? ` * ${roles.trials}` : ''} AS weight"
    )


def score(rows):
    probability = F.when(F.col("usable"), ${probability})
    predicted = F.when(F.col("usable"), F.array(*map(F.lit, ${pythonList(outcome.classes)}))[${index}])
    return fit.transform(predictors(rows)).select("input_row.*", probability.alias("probability"), predicted.alias("predicted"))


spark = SparkSession.builder.appName("Logit Lab")${reading.format === 'parquet' ? '.config("spark.sql.session.timeZone", "UTC")' : ''}.getOrCreate()
dialect = {"sep": ${pythonText(reading.delimiter ?? ',')}, "escape": '"', "header": True}
${pathLines(model)}
${workbook?.training ?? 'rows = read(path)'}
training = outcomes(predictors(rows)).cache()
if training.count() != ${model.training.rows}:
    warnings.warn(${pythonText(rowCountWarning(model))})

names = ${pythonList([INTERCEPT, ...names])}
${fit}
csv.writer(sys.stdout, lineterminator="\\n").writerows([("term", "estimate"), *((name, float(value)) for name, value in estimates)])
if len(arguments) > 1:
    score(read(path)).write.csv(arguments[1], **dialect)`;
  const notes = [
    ...introduction(model),
    t('A second argument names a folder for the scored rows. It reports estimates, and no standard errors.'),
  ];
  return `${hashComments(notes)}\n${importsFor(body, IMPORTS)}\n\n\n${body}\n`;
}
