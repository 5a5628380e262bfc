// Settles which of a model's settings apply, by the declarations in features.ts.
import { t } from '@vscode/l10n';
import { info, modelRemedy, refuse, type Notice, type Remedy } from '../report/notice';
import type { Settings } from '../spec/settings';
import type { Feature, Trait } from './feature';
import { FEATURES } from './features';

/** A feature that had to give way, why, and the change that turned it off. */
export interface Conflict {
  feature: Feature;
  reason: string;
  change: Partial<Settings>;
}

const ruledOut = (features: readonly Feature[], traits: readonly Trait[] = []): string | undefined =>
  traits.flatMap((trait) => features.flatMap(({ rulesOut }) => rulesOut?.[trait] ?? [])).at(0)?.();

function objection(feature: Feature, earlier: readonly Feature[], settings: Settings): string | undefined {
  const [holds, reason] = feature.within ?? [];
  return (
    ruledOut(earlier, feature.needs) ??
    ruledOut(
      [feature],
      earlier.flatMap(({ needs = [] }) => needs),
    ) ??
    (holds && !holds(settings) ? reason?.() : undefined)
  );
}

export function resolve(wanted: Settings): { applied: Settings; conflicts: Conflict[] } {
  const kept: Feature[] = [];
  const conflicts: Conflict[] = [];
  let applied = wanted;
  for (const feature of FEATURES) {
    if (!feature.isOn(applied)) continue;
    const reason = objection(feature, kept, applied);
    if (reason === undefined) kept.push(feature);
    else {
      const change = feature.off(applied);
      conflicts.push({ feature, reason, change });
      applied = { ...applied, ...change };
    }
  }
  return { applied, conflicts };
}

const messageOf = ({ feature, reason }: Conflict): string => t('{0}: {1}', feature.name(), reason);
const resetRemedy = ({ change }: Conflict): Remedy => modelRemedy(t('Reset the option'), change);

/** Refuses settings that contradict each other, where nobody is there to see one give way. */
export function checkCompatible(settings: Settings): void {
  const conflict = resolve(settings).conflicts.find(({ feature }) => feature.ifUnused !== 'harmless');
  if (conflict) refuse('options', messageOf(conflict), resetRemedy(conflict));
}

export function unusedNotices(wanted: Settings): Notice[] {
  return resolve(wanted)
    .conflicts.filter(({ feature }) => feature.ifUnused !== 'quiet')
    .map((conflict) => info('unused-option', `${t('Not applied.')} ${messageOf(conflict)}`, resetRemedy(conflict)));
}

/** Why a model does not offer some traits, if it does not. */
export const whyNot = (settings: Settings, ...traits: readonly Trait[]): string | undefined =>
  ruledOut(
    FEATURES.filter((feature) => feature.isOn(settings)),
    traits,
  );

/** Why a change would be set aside, if it would. A form disables the control with this. */
export function reasonAgainst(settings: Settings, change: Partial<Settings>): string | undefined {
  return resolve({ ...settings, ...change }).conflicts.find((conflict) =>
    Object.keys(conflict.change).some((key) => key in change),
  )?.reason;
}
