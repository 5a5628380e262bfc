import type { FamilyName } from '../../spec/model';
import { binary } from './binary';
import type { Family } from './family';
import { multinomial } from './multinomial';
import { ordinal } from './ordinal';

export const FAMILY: Record<FamilyName, Family> = { binary, multinomial, ordinal };
