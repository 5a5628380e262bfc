import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Formula, termLabel, writeTerm } from '../../../src/core/language/formula';
import { Select } from '../../controls/fields';
import { Icon } from '../../controls/icons';
import { Button, type Choices } from '../../controls/toolkit';
import { useEditor } from '../../editor';

export function InteractionsForm({ formula: { terms } }: { formula: Formula }): VNode {
  const { edit } = useEditor();
  const [chosen, setPair] = useState<(string | null)[]>([null, null]);
  const mainEffects: Choices<string | null> = [
    [null, t('Choose…')],
    ...terms.filter((term) => term.length === 1).map((term) => [writeTerm(term), termLabel(term)] as const),
  ];
  // A predictor that has since been removed or reshaped is no longer chosen.
  const pair = chosen.map((term) => (mainEffects.some(([own]) => own === term) ? term : null));
  const isReady = !pair.includes(null) && pair[0] !== pair[1];
  return (
    <>
      <ul class="item-list">
        {terms
          .filter((term) => term.length > 1)
          .map((term) => (
            <li>
              <span>{termLabel(term)}</span>
              <Button
                look="icon"
                label={t('Remove {0}', termLabel(term))}
                onClick={() => edit({ kind: 'remove-term', term: writeTerm(term) })}
              >
                <Icon name="remove" />
              </Button>
            </li>
          ))}
      </ul>
      {[t('First predictor'), t('Second predictor')].map((label, at) => (
        <Select
          label={label}
          value={pair[at]}
          choices={mainEffects}
          onChange={(term) => setPair(pair.with(at, term))}
        />
      ))}
      <div class="buttons">
        <Button disabled={!isReady} onClick={() => isReady && edit({ kind: 'add-term', term: pair.join(':') })}>
          {t('Add the interaction')}
        </Button>
      </div>
    </>
  );
}
