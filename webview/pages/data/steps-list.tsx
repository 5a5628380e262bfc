import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { describeStep } from '../../../src/core/analyses/step-names';
import type { Step } from '../../../src/core/spec/steps';
import { formatCount } from '../../../src/core/text/format';
import { Icon } from '../../controls/icons';
import { Button, type Choices, Dropdown } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { StepForm } from './step-form';
import { stepForms } from './step-kinds';

function effectOf({ kind }: Step, rows: number | undefined): string | undefined {
  if (kind === 'filter' && rows !== undefined) return t('Rows removed: {0}', formatCount(rows));
  if (!rows) return undefined;
  return kind === 'derive'
    ? t('Rows with no finite value: {0}', formatCount(rows))
    : t('Rows filled: {0}', formatCount(rows));
}

export function StepsList(): VNode {
  const {
    analysis: { steps },
    overview,
    edit,
  } = useEditor();
  const [open, setOpen] = useState<{ kind: Step['kind']; index?: number }>();
  const finish = (step?: Step): void => {
    if (step)
      edit(open?.index === undefined ? { kind: 'add-step', step } : { kind: 'replace-step', index: open.index, step });
    setOpen(undefined);
  };
  const kinds = Object.entries(stepForms()).map(([kind, { title }]) => [kind, title]) as unknown as Choices<
    Step['kind']
  >;
  return (
    <>
      {steps.length > 0 && (
        <ol class="item-list steps">
          {steps.map((step, index) => (
            <li>
              <span>
                {describeStep(step)}
                <span class="note">
                  {effectOf(step, overview.isPending ? undefined : overview.value?.stepEffects[index])}
                </span>
              </span>
              {index > 0 && (
                <Button
                  look="icon"
                  label={t('Move step {0} up', index + 1)}
                  onClick={() => (setOpen(undefined), edit({ kind: 'move-step', index, to: index - 1 }))}
                >
                  <Icon name="up" />
                </Button>
              )}
              <Button
                look="icon"
                label={t('Edit step {0}', index + 1)}
                onClick={() => setOpen({ kind: step.kind, index })}
              >
                <Icon name="edit" />
              </Button>
              <Button
                look="icon"
                label={t('Remove step {0}', index + 1)}
                onClick={() => (setOpen(undefined), edit({ kind: 'remove-step', index }))}
              >
                <Icon name="remove" />
              </Button>
            </li>
          ))}
        </ol>
      )}
      {open ? (
        <StepForm
          key={JSON.stringify(open)}
          kind={open.kind}
          step={steps[open.index ?? -1]}
          index={open.index ?? steps.length}
          onDone={finish}
        />
      ) : (
        <Dropdown<Step['kind'] | null>
          label={t('Add a step')}
          value={null}
          choices={[[null, `${t('Add a step')}…`], ...kinds]}
          onChange={(kind) => setOpen(kind ? { kind } : undefined)}
        />
      )}
    </>
  );
}
