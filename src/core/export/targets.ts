export const TARGETS = {
  sql: { label: 'SQL', extension: 'sql' },
  python: { label: 'Python (statsmodels)', extension: 'py' },
  r: { label: 'R', extension: 'R' },
  pyspark: { label: 'PySpark', extension: 'py' },
} as const;

export type Target = keyof typeof TARGETS;
