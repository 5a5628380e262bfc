// Parquet's types as the values of cells.
import type { ParquetParsers, SchemaElement } from 'hyparquet';
import { timeText, type Value } from '../../cells/values';
import { formatDate } from '../../table/table';

export type ColumnKind = 'number' | 'text';

/** Nothing, for a type that makes no cell. */
export function kindOf({
  type,
  converted_type: converted,
  logical_type: logical,
}: SchemaElement): ColumnKind | undefined {
  const meaning = logical?.type ?? converted ?? '';
  if (/BSON|INTERVAL|GEO|VARIANT/.test(meaning)) return undefined;
  if (/DECIMAL|FLOAT16/.test(meaning)) return 'number';
  if (type === 'FIXED_LEN_BYTE_ARRAY') return meaning === '' ? undefined : 'text';
  return /DATE|TIME/.test(meaning) || ['BOOLEAN', 'INT96', 'BYTE_ARRAY'].includes(type ?? '') ? 'text' : 'number';
}

const PER_SECOND = { MILLIS: 1_000n, MICROS: 1_000_000n, NANOS: 1_000_000_000n };

/** With every digit of the second that it has. */
function timestampText(count: bigint, perSecond: bigint): string {
  const part = ((count % perSecond) + perSecond) % perSecond;
  const whole = formatDate(Number((count - part) / perSecond) / 86_400);
  if (part === 0n) return whole;
  return `${whole.includes(' ') ? whole : `${whole} 00:00:00`}.${String(perSecond + part)
    .slice(1)
    .replace(/0+$/, '')}`;
}

export const PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (count) => timestampText(count, PER_SECOND.MILLIS),
  timestampFromMicroseconds: (count) => timestampText(count, PER_SECOND.MICROS),
  timestampFromNanoseconds: (count) => timestampText(count, PER_SECOND.NANOS),
  dateFromDays: formatDate,
  jsonFromBytes: (bytes) => new TextDecoder().decode(bytes),
};

const signedInteger = (bytes: Uint8Array): bigint =>
  BigInt.asIntN(
    8 * bytes.length,
    bytes.reduce((value, byte) => (value << 8n) + BigInt(byte), 0n),
  );

/** The column as the library should see it, and what is left to do with each value that it gives. */
export function decodingOf(element: SchemaElement): { element: SchemaElement; convert?: (value: never) => Value } {
  const { converted_type: converted, logical_type: logical } = element;
  const raw = { ...element, converted_type: undefined, logical_type: undefined };
  if (logical?.type === 'DECIMAL' || converted === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    // Databases keep IDs as decimals with no places, and the library would round those.
    const convert = (stored: Uint8Array | number | bigint): Value => {
      const digits = stored instanceof Uint8Array ? signedInteger(stored) : stored;
      return scale === 0 ? digits : Number(`${digits}e${-scale}`);
    };
    return { element: raw, convert };
  }
  if (logical?.type === 'TIME' || converted?.startsWith('TIME_')) {
    const unit = logical?.type === 'TIME' ? logical.unit : converted === 'TIME_MILLIS' ? 'MILLIS' : 'MICROS';
    return { element: raw, convert: (count: number | bigint) => timeText(Number(count) / Number(PER_SECOND[unit])) };
  }
  return { element: logical?.type === 'DATE' ? { ...element, converted_type: 'DATE' } : element };
}
