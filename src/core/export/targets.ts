export const TARGETS = {
  sql: { label: 'SQL', extension: 'sql' },
  python: { label: 'Python (statsmodels)', extension: 'py' },
  r: { label: 'R', extension: 'R' },
  pyspark: { label: 'PySpark', extension: 'py' },
} as const;

export type Target = keyof typeof TARGETS;

export const DIALECTS = {
  duckdb: 'DuckDB',
  sqlite: 'SQLite',
  postgresql: 'PostgreSQL',
  mysql: 'MySQL',
  spark: 'Spark SQL',
} as const;

export type DialectName = keyof typeof DIALECTS;

export interface CodeChoice {
  to: Target;
  /** For SQL. That of SQLite, the default, also runs on DuckDB and PostgreSQL. */
  dialect?: DialectName;
}
