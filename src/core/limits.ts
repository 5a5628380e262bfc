/** Sizes past which input is refused. Each lies well above real use and below what would exhaust memory. */
export const LIMITS = {
  fileBytes: 8 * 2 ** 30,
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
  predictorLevels: 2_000,
  parameters: 2_500,
  classes: 20,
  models: 50,
  crosstabCells: 20_000,
  expressionCharacters: 100_000,
  expressionDepth: 200,
} as const;
