export const isBlank = (cell: string): boolean => cell.trim() === '';

/** A cell without its padding. Quotes after a space, as in `a, "b"`, are padding too. */
export function cleanCell(cell: string): string {
  const trimmed = cell.trim();
  return cell.startsWith(' ') && /^"[^"]*"$/.test(trimmed) ? trimmed.slice(1, -1).trim() : trimmed;
}
