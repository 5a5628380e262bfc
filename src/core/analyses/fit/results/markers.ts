import { t } from '@vscode/l10n';
import { groupsOf } from '../../../model/resampling/splits';
import { compareMarkers, isReversed, markerOn, type MarkerComparison } from '../../../model/roc-comparison';
import { splitUnit, studyOf } from '../../../model/study-design/study-design';
import { attempt, modelRemedy, warning } from '../../../report/notice';
import { assessmentOf } from '../fitted';
import { markerBlocks } from '../present-rocs';
import { validationOf } from '../validation';
import { inView, type Result } from './result';

/** On the validation set if there is one, and else on the rows that the model was fitted to. */
export const markersResult: Result<{ markers?: MarkerComparison & { isHeldOut: boolean } }> = {
  views: inView('validation'),
  async compute({ context, fit, kept, notify }) {
    const {
      spec,
      prepared: { table },
    } = fit.setup;
    const names = spec.results.markers;
    if (names.length === 0) return {};
    const holdOut = (await validationOf(context, fit))?.holdOut;
    const scored = holdOut?.scored ?? (await assessmentOf(context, fit)).scored;
    const training = holdOut?.training ?? fit.design;
    const compare = (): MarkerComparison => {
      const reversed = names.filter((name) => isReversed(markerOn(table, name, training), training));
      const unit = holdOut ? splitUnit(spec) : studyOf(spec).unit;
      return compareMarkers(
        scored,
        names.map((name) => markerOn(table, name, scored)),
        reversed,
        unit === null ? undefined : groupsOf(table, scored, unit),
      );
    };
    const { value, problem } = await kept('markers', () => Promise.resolve(attempt(compare)), [names, spec.validation]);
    if (problem)
      notify(
        warning(
          problem.code,
          t('{0}: {1}', t('Single markers'), problem.message),
          modelRemedy(t('Reset the option'), { markers: [] }),
        ),
      );
    return { markers: value && { ...value, isHeldOut: !!holdOut } };
  },
  present({ markers, labels }) {
    if (!markers) return [];
    const notes = markers.isHeldOut ? [] : [t('The model was fitted to these rows, which favours it.')];
    return [
      {
        id: 'markers',
        blocks: markerBlocks(labels, markers.isHeldOut ? t('Validation set') : t('All rows'), markers, notes),
      },
    ];
  },
  describe: ({ markers }) => (markers ? [t("AUCs were compared by DeLong's test.")] : []),
};
