import type { DialectName } from './targets';

/** What differs between databases. */
export interface SqlDialect {
  identifier: (name: string) => string;
  text: (value: string) => string;
  /** A column of the row that is being scored. */
  source: (name: string) => string;
  /** Any value as text that compares character for character. */
  asText: (value: string) => string;
  /** Whether a stored value is text. */
  isText: (value: string) => string;
  /** Whether a text is a plain number. */
  isNumber: (text: string) => string;
  doubleType: string;
  integerType: string;
  /**
   * How the steps reach the row without adding columns to it: in a subquery for each result, in lateral joins,
   * or by carrying the row along as a structure.
   */
  form: 'subqueries' | 'lateral' | { wholeRow: string };
}

const PLAIN_NUMBER = '^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,3})?$';

const quote = (mark: string, text: string): string => mark + text.replaceAll(mark, mark + mark) + mark;
const doubleQuoted = (name: string): string => quote('"', name);
const backquoted = (name: string): string => quote('`', name);
const standardText = (value: string): string => quote("'", value);

/** Spark replaces ${...} anywhere in a statement, unless the dollar is escaped. */
const sparkText = (value: string): string => `'${value.replace(/['\\]/g, '\\$&').replaceAll('${', '\\u0024{')}'`;

/** What a backslash means depends on the server's mode, and what a byte means on the client's character set. */
function mysqlText(value: string): string {
  if (!value.includes('\\')) return (/^[ -~]*$/.test(value) ? '' : '_utf8mb4') + standardText(value);
  const bytes = Array.from(new TextEncoder().encode(value), (byte) => byte.toString(16).padStart(2, '0'));
  return `_utf8mb4 X'${bytes.join('')}'`;
}

/** It keeps to what DuckDB and PostgreSQL also know, so it has no patterns. */
const SQLITE: SqlDialect = {
  identifier: doubleQuoted,
  text: standardText,
  // Qualified, because SQLite takes an unknown quoted name for a string.
  source: (name) => `input_rows.${doubleQuoted(name)}`,
  asText: (value) => `CAST(${value} AS VARCHAR)`,
  isText: (value) => `LOWER(TYPEOF(${value})) IN ('text', 'varchar')`,
  isNumber: (text) =>
    `(RTRIM(${text}, '.') <> RTRIM(${text}, '.0123456789') AND ${text} NOT LIKE '%.%.%' AND LOWER(${text}) NOT LIKE 'e%'` +
    ` AND LOWER(LTRIM(RTRIM(LTRIM(${text}, '+-'), '0123456789'), '.0123456789')) IN ('', 'e', 'e+', 'e-'))`,
  doubleType: 'DOUBLE PRECISION',
  integerType: 'BIGINT',
  form: 'subqueries',
};

export const SQL_DIALECTS: Record<DialectName, SqlDialect> = {
  sqlite: SQLITE,
  duckdb: {
    ...SQLITE,
    source: (name) => `input_row.${doubleQuoted(name)}`,
    isNumber: (text) => `REGEXP_MATCHES(${text}, '${PLAIN_NUMBER}')`,
    doubleType: 'DOUBLE',
    form: { wholeRow: 'STRUCT_PACK(*COLUMNS(*))' },
  },
  postgresql: {
    ...SQLITE,
    isText: (value) => `CAST(PG_TYPEOF(${value}) AS TEXT) IN ('text', 'character varying', 'character')`,
    isNumber: (text) => `(${text} ~ '${PLAIN_NUMBER}')`,
    form: 'lateral',
  },
  mysql: {
    identifier: backquoted,
    text: mysqlText,
    source: (name) => `input_rows.${backquoted(name)}`,
    // The default collation takes Aa for aa, and LOAD DATA leaves the CR of a Windows line end in the last column.
    asText: (value) => `REPLACE(CONVERT(${value} USING utf8mb4) COLLATE utf8mb4_bin, CHAR(13 USING utf8mb4), '')`,
    isText: (value) => `CHARSET(${value}) <> 'binary'`,
    isNumber: (text) => `(${text} REGEXP '${PLAIN_NUMBER}')`,
    doubleType: 'DOUBLE',
    integerType: 'SIGNED',
    form: 'lateral',
  },
  spark: {
    identifier: backquoted,
    text: sparkText,
    source: (name) => {
      const path = `input_row.${backquoted(name)}`;
      return name.includes('${') ? `IDENTIFIER(${sparkText(path)})` : path;
    },
    asText: (value) => `CAST(${value} AS STRING)`,
    isText: (value) => `TYPEOF(${value}) = 'string'`,
    isNumber: (text) => `(${text} RLIKE '${PLAIN_NUMBER}')`,
    doubleType: 'DOUBLE',
    integerType: 'BIGINT',
    form: { wholeRow: 'STRUCT(*)' },
  },
};
