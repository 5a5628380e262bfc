// Pieces that the schemas are built from. A description becomes the help text in the JSON Schema.
import * as v from 'valibot';

export type Described<Schema extends v.GenericSchema> = v.SchemaWithPipe<
  readonly [Schema, v.DescriptionAction<v.InferOutput<Schema>, string>]
>;

export const described = <Schema extends v.GenericSchema>(schema: Schema, text: string): Described<Schema> =>
  v.pipe(schema, v.description(text));

export const wholeNumber = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

export const unset = <Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
): v.OptionalSchema<Described<v.NullableSchema<Schema, undefined>>, null> =>
  v.optional(described(v.nullable(schema), text), null);

export const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));

export const positive = v.pipe(v.number(), v.gtValue(0), v.maxValue(1e12));
