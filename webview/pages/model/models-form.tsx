import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { LIMITS } from '../../../src/core/limits';
import { CheckedText, Select } from '../../controls/fields';
import { Button } from '../../controls/toolkit';
import { useEditor } from '../../editor';

/** Shown once there is more than one model. */
export function ModelSelect(): VNode | null {
  const {
    analysis: { models },
    view,
    show,
  } = useEditor();
  return models.length < 2 ? null : (
    <Select
      label={t('Model')}
      value={view.model}
      choices={models.map(({ name }, at) => [at, name])}
      onChange={(model) => show({ model })}
    />
  );
}

export function ModelsForm(): VNode {
  const {
    analysis: { models },
    model,
    edit,
    changeModel,
    show,
  } = useEditor();
  const isTaken = (name: string): boolean => models.some((other) => other.name === name);
  const add = (): void => {
    let number = models.length + 1;
    while (isTaken(t('Model {0}', number))) number++;
    edit({ kind: 'copy-model', name: t('Model {0}', number) });
    show({ model: models.length });
  };
  const problemWith = (typed: string): string | undefined =>
    typed.trim() === '' || (typed.trim() !== model.name && isTaken(typed.trim()))
      ? t('Each model needs a name of its own.')
      : undefined;
  return (
    <>
      <CheckedText
        label={t('Name of this model')}
        value={model.name}
        problemWith={problemWith}
        onCommit={(name) => changeModel({ name: name.trim() })}
      />
      <div class="buttons">
        {models.length < LIMITS.models && <Button onClick={add}>{t('Add a copy')}</Button>}
        {models.length > 1 && (
          <Button onClick={() => (edit({ kind: 'remove-model' }), show({ model: 0 }))}>{t('Delete')}</Button>
        )}
      </div>
    </>
  );
}
