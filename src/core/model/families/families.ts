import type { FamilyName } from '../../spec/settings';
import { binary } from './binary';
import type { Family } from './family';
import { multinomial } from './multinomial';
import { ordinal } from './ordinal';

export const FAMILY: Record<FamilyName, Family> = { binary, multinomial, ordinal };
