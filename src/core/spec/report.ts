// What an exported report holds. It is kept as changes to a preset, so that it follows the analysis as that grows.
import * as v from 'valibot';
import { LIMITS } from '../limits';
import { described, unset, wholeNumber } from './fields';

export const PRESETS = ['paper', 'course', 'everything'] as const;
export const RESOLUTIONS = [300, 600] as const;
export const FIGURE_WIDTHS = ['column', 'page'] as const;

const keys = (text: string): v.OptionalSchema<v.GenericSchema<string[]>, string[]> =>
  v.optional(described(v.array(v.string()), text), []);

const ItemSchema = v.strictObject({
  key: v.string(),
  caption: unset(v.string(), 'Null keeps its own title.'),
  decimals: v.optional(
    described(v.array(v.nullable(wholeNumber(0, 10))), 'For each column. Null suits them to the figures.'),
    [],
  ),
});

export const ReportSchema = v.strictObject({
  title: unset(v.string(), 'Null names the report after its model.'),
  preset: unset(
    v.picklist(PRESETS),
    'Null holds what each page has set up, with the results that each model includes.',
  ),
  model: unset(wholeNumber(1, LIMITS.models), 'The model that a paper is about, from 1. Null is the last.'),
  added: keys('Tables and figures that the preset lacks, such as model-1/vif/vif.'),
  removed: keys("Those of the preset's that are left out."),
  order: keys('The order, where it is not that of the preset.'),
  items: v.optional(v.array(ItemSchema), []),
  dpi: v.optional(described(v.picklist(RESOLUTIONS), 'Of figures.'), 300),
  figureWidth: v.optional(
    described(v.picklist(FIGURE_WIDTHS), 'Of a figure that is saved by itself: 85 or 175 mm.'),
    'column',
  ),
});

export type ReportSpec = v.InferOutput<typeof ReportSchema>;
export type ItemSpec = v.InferOutput<typeof ItemSchema>;
export type Preset = (typeof PRESETS)[number];

export const modelPart = (index: number): string => `model-${index + 1}`;

export const itemOf = ({ items }: ReportSpec, key: string): ItemSpec =>
  items.find((item) => item.key === key) ?? v.parse(ItemSchema, { key });
