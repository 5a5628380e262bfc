/** Sizes past which input is refused. Each lies well above real use and below what would exhaust memory. */
export const LIMITS = {
  /** Also of what a gzip file or standard input unpacks to, which goes to a temporary file. */
  fileBytes: 8 * 2 ** 30,
  /** What is held in memory unpacked: a workbook and each of its sheets, or one column of a Parquet row group. */
  unpackedBytes: 2 ** 30,
  /** A workbook's table of texts, which each thread reads whole. */
  sharedTextBytes: 2 ** 27,
  rows: 100_000_000,
  columns: 5_000,
  /** Rows times columns held in memory, at up to 8 bytes each. */
  cells: 500_000_000,
  cellCharacters: 1_000_000,
  lineBytes: 16 * 2 ** 20,
  /** Different texts in all the columns of a table together. They live on the JavaScript heap. */
  distinctTexts: 16_000_000,
  /** The heap that those texts may take, in all open files together. Desktop VS Code has 4 GB for all its extensions. */
  textBytes: 2 ** 30,
  /** The completed copies of the incomplete columns take 2 GB at this. */
  imputedCells: 250_000_000,
  predictorLevels: 2_000,
  parameters: 2_500,
  classes: 20,
  models: 50,
  crosstabCells: 20_000,
  expressionCharacters: 100_000,
  expressionDepth: 200,
} as const;
