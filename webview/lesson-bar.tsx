import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { LESSON_STEPS, type LessonStepName, lessonSteps } from '../src/core/editing/lesson';
import { Icon } from './controls/icons';
import { Button } from './controls/toolkit';
import { useEditor } from './editor';
import { send } from './host';

export function LessonBar({ name }: { name: LessonStepName }): VNode {
  const { show } = useEditor();
  const { title, text } = lessonSteps()[name];
  const at = LESSON_STEPS.indexOf(name);
  const go = (to: number): void => send({ type: 'lesson', step: LESSON_STEPS[to] });
  const close = (): void => show({ lesson: null });
  return (
    <section class="lesson" aria-label={t('Lesson')}>
      <p aria-live="polite">
        <strong>
          {at + 1}/{LESSON_STEPS.length} {title}
        </strong>{' '}
        {text}
      </p>
      <div class="buttons">
        {at > 0 && <Button onClick={() => go(at - 1)}>{t('Back')}</Button>}
        <Button key="next" look="primary" onClick={() => (at + 1 < LESSON_STEPS.length ? go(at + 1) : close())}>
          {at + 1 < LESSON_STEPS.length ? t('Next') : t('Finish')}
        </Button>
        <Button look="icon" label={t('Close the lesson')} onClick={close}>
          <Icon name="remove" />
        </Button>
      </div>
    </section>
  );
}
