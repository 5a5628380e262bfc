import { t } from '@vscode/l10n';
import type { SavedModel } from '../spec/saved-model';
import { refuseExport } from './program';
import { pythonList, pythonText } from './python';
import { introduction, planRefit, rowCountWarning } from './refit';
import { comment, hashComments, numberClutter } from './shared-text';
import { type SqlDialect, sqlSpelling } from './sql-spelling';

const text = (value: string): string => `'${value.replace(/['\\]/g, '\\$&')}'`;

const SPARK: SqlDialect = {
  textType: 'STRING',
  text,
  source: ({ position }) => `c${position}`,
  parseNumber: (cell, input) =>
    `TRY_CAST(TRANSLATE(REGEXP_REPLACE(${cell}, ${text(numberClutter(input))}, ''), '−–(,', '---.') AS DOUBLE)`,
  readDate: (cell, format) =>
    `CAST(UNIX_DATE(TO_DATE(${cell}, ${text(format.replace('%Y', 'yyyy').replace('%m', 'M').replace('%d', 'd'))})) AS DOUBLE)`,
  datePart: (part, days) => `CAST(${part}(DATE_FROM_UNIX_DATE(CAST(${days} AS INT))) AS DOUBLE)`,
};

/** Each way of fitting leaves `estimates` and adds the columns `probability` and `class` to `scored`. */
function fitLines({ outcome: { family, classes }, options, threshold }: SavedModel): string {
  const { lambda, alpha, standardize, offset } = options;
  if (family === 'binary' && !lambda) {
    return `fit = GeneralizedLinearRegression(family="binomial", labelCol="y", weightCol="weight", tol=1e-12, maxIter=200${offset === null ? '' : ', offsetCol="offset"'}).fit(training)
estimates = zip(names, [fit.intercept, *fit.coefficients])
scored = fit.transform(usable).withColumnRenamed("prediction", "probability")
scored = scored.withColumn("class", (F.col("probability") > ${threshold}).cast("int"))`;
  }
  if (offset !== null || options.trials !== null)
    refuseExport(t('Spark cannot combine a penalty with an offset or trials. Export R or SQL.'));
  if (family === 'multinomial') {
    return `fit = LogisticRegression(family="multinomial", labelCol="y", weightCol="weight", probabilityCol="shares", tol=1e-15, maxIter=5000).fit(training)
rows = [[intercept, *slopes] for intercept, slopes in zip(fit.interceptVector, fit.coefficientMatrix.toArray())]
estimates = [(f"{outcome}: {name}", own - reference) for outcome, row in zip(${pythonList(classes.slice(1))}, rows[1:]) for name, own, reference in zip(names, row, rows[0])]
scored = fit.transform(usable).withColumn("probability", F.array_max(vector_to_array("shares"))).withColumn("class", F.col("prediction").cast("int"))`;
  }
  // Spark standardises with divisor n - 1 and glmnet with n, so each part of the penalty is rescaled to match.
  const ratio = standardize === false ? '1' : '((n - 1) / n) ** 0.5';
  return `n = training.agg(F.sum("weight")).first()[0]
ratio = ${ratio}  # ${t('Spark standardises with divisor n - 1, and glmnet with n.')}
lasso, ridge = ${lambda} * ${alpha} * ratio, ${lambda} * (1 - ${alpha}) * ratio**2
fit = LogisticRegression(labelCol="y", weightCol="weight", probabilityCol="shares", regParam=lasso + ridge, elasticNetParam=lasso / (lasso + ridge),
                         standardization=${standardize === false ? 'False' : 'True'}, tol=1e-15, maxIter=5000).fit(training)
estimates = zip(names, [fit.intercept, *fit.coefficients])
scored = fit.transform(usable).withColumn("probability", vector_to_array("shares")[1])
scored = scored.withColumn("class", (F.col("probability") > ${threshold}).cast("int"))`;
}

export function exportPyspark(model: SavedModel): string {
  const {
    options,
    reading,
    outcome: { family, classes },
  } = model;
  if (family === 'ordinal') refuseExport(t('Spark has no ordinal regression. Export Python, R or SQL.'));
  if (options.method === 'firth') refuseExport(t("Spark has no Firth's correction. Export R or SQL."));
  if (reading.dataLine > 2 || reading.footerLines > 0 || reading.headerLine === 0 || reading.encoding !== 'utf-8')
    refuseExport(
      t(
        'Spark needs a UTF-8 file with nothing above the header or below the data. Save the data that way and fit again.',
      ),
    );
  const spelling = sqlSpelling(model, SPARK);
  const { program, design, conditions, outcome, roles } = planRefit(model, spelling);
  const role = (name: string, otherwise: string): string => roles.find(([own]) => own === name)?.[1] ?? otherwise;
  const features = design.slice(1).map((_, at) => `x${at + 1}`);
  const columns = [
    ...program.assignments,
    ...design
      .slice(1)
      .map(({ name, code }, at) => ({ name: features[at], code: `CAST(${code} AS DOUBLE)`, column: name })),
    { name: 'y', code: `(${outcome}) / NULLIF(${role('trials', '1e0')}, 0)`, column: model.outcome.name },
    { name: 'weight', code: `${role('weights', '1e0')} * ${role('trials', '1e0')}`, column: '' },
    { name: 'offset', code: role('offset', '0e0'), column: '' },
  ];
  const isScorable = [...program.knownLevels(), ...[...features, '`offset`'].map((name) => `${name} IS NOT NULL`)];
  return `${hashComments([...introduction(model), t('A second argument names a folder for the scored rows. It reports estimates, and no standard errors.')])}
import csv
import sys
import warnings

from pyspark.ml.classification import LogisticRegression
from pyspark.ml.feature import VectorAssembler
from pyspark.ml.functions import vector_to_array
from pyspark.ml.regression import GeneralizedLinearRegression
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("Logit Lab").config("spark.sql.variable.substitute", "false").getOrCreate()
path = sys.argv[1] if len(sys.argv) > 1 else ${pythonText(model.data)}
dialect = {"sep": ${pythonText(reading.delimiter ?? ',')}, "escape": '"', "header": True}
raw = spark.read.csv(path, multiLine=True, **dialect)
positions = [f"c{position}" for position in range(len(raw.columns))]
data = raw.toDF(*positions)

${columns.map(({ name, code, column }) => `data = data.withColumn("${name}", F.expr(${pythonText(code)}))${column ? `  # ${comment(column)}` : ''}`).join('\n')}

names = ${pythonList(design.map(({ name }) => name))}
usable = data${[...isScorable, ...program.filters].map((condition) => `.where(${pythonText(condition)})`).join(' \\\n    ')}
usable = VectorAssembler(inputCols=${pythonList(features)}, outputCol="features").transform(usable)
training = usable${conditions
    .filter((condition) => !isScorable.includes(condition) && !program.filters.includes(condition))
    .map((condition) => `.where(${pythonText(condition)})`)
    .join('')}.cache()
if training.count() != ${model.training.rows}:
    warnings.warn(${pythonText(rowCountWarning(model))})

${fitLines(model)}

csv.writer(sys.stdout, lineterminator="\\n").writerows([("term", "estimate"), *((name, float(value)) for name, value in estimates)])
if len(sys.argv) > 2:
    predicted = F.array(*map(F.lit, ${pythonList(classes)}))[F.col("class")]
    # ${t('Only the rows that pass the filters and can be scored are written.')}
    scored.select(*positions, "probability", predicted).toDF(*raw.columns, "probability", "predicted").write.csv(sys.argv[2], **dialect)
`;
}
