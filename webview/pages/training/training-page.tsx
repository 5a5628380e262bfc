import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Frame } from '../../../src/core/analyses/training/present';
import { methodName } from '../../../src/core/settings/names';
import { isBinary } from '../../../src/core/spec/model';
import { type Method, METHODS } from '../../../src/core/spec/settings';
import { asChoices, Fold, Select } from '../../controls/fields';
import { Checkbox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { AnswerView } from '../../report/answer-view';
import { useKept } from '../../use-kept';
import { useQuery } from '../../use-query';
import { PageLayout } from '../layout';
import { MethodForm } from '../model/method-form';
import { ModelSelect } from '../model/models-form';
import { Mathematics } from './mathematics';
import { Player } from './player';

type Pair = [string, string];

function PairSelect({
  labels,
  pair,
  names,
  onChange,
}: {
  labels: Pair;
  pair: Pair;
  names: string[];
  onChange: (pair: Pair) => void;
}): VNode {
  // Choosing the other axis's column swaps the two.
  const choose = (name: string, at: number): void =>
    onChange((pair.includes(name) ? pair.toReversed() : pair.with(at, name)) as Pair);
  return (
    <>
      {labels.map((label, at) => (
        <Select label={label} value={pair[at]} choices={asChoices(names)} onChange={(name) => choose(name, at)} />
      ))}
    </>
  );
}

export function TrainingPage(): VNode {
  const { model, settings, view, dataKey } = useEditor();
  const [overlays, setOverlays] = useKept<Method[]>('overlays', []);
  const [clock, setClock] = useKept<Frame['clock']>('clock', 'round');
  const [axes, setAxes] = useKept<Pair | undefined>('axes', undefined);
  const [contourTerms, setContourTerms] = useKept<Pair | undefined>('contour-terms', undefined);
  const asked = useQuery<'training'>({ kind: 'training', model: view.model, overlays, contourTerms }, [dataKey, model]);
  const { names = [], numberNames = [], contour } = asked.value ?? {};
  const options = isBinary(model) && (
    <>
      <ModelSelect />
      <MethodForm />
      <div>
        <Fold title={t('The mathematics')} startsOpen>
          <Mathematics settings={settings} />
        </Fold>
        <Fold title={t('Compare with')} startsOpen={overlays.length > 0}>
          <div class="tick-list">
            {METHODS.filter((method) => method !== 'firth' && method !== settings.method).map((method) => (
              <Checkbox
                key={method}
                checked={overlays.includes(method)}
                onChange={(isOn) =>
                  setOverlays(METHODS.filter((own) => (own === method ? isOn : overlays.includes(own))))
                }
              >
                {methodName(method)}
              </Checkbox>
            ))}
          </div>
          <Select<Frame['clock']>
            label={t('Along')}
            value={clock}
            choices={[
              ['round', t('Rounds')],
              ['time', t('Time')],
            ]}
            onChange={setClock}
          />
        </Fold>
        <Fold title={t('Axes')}>
          {numberNames.length > 1 && (
            <PairSelect
              labels={[t('Boundary, across'), t('Boundary, up')]}
              pair={axes?.every((name) => numberNames.includes(name)) ? axes : [numberNames[0], numberNames[1]]}
              names={numberNames}
              onChange={setAxes}
            />
          )}
          {contour && (
            <PairSelect
              labels={[t('Contours, across'), t('Contours, up')]}
              pair={[names[contour.terms[0]], names[contour.terms[1]]]}
              names={names}
              onChange={setContourTerms}
            />
          )}
        </Fold>
      </div>
    </>
  );
  return (
    <PageLayout options={options}>
      <AnswerView asked={asked}>{(result) => <Player result={result} clock={clock} axes={axes} />}</AnswerView>
    </PageLayout>
  );
}
