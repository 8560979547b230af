import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Settings } from '../../src/bench/settings.ts';
import { budgetSeconds, type Suite } from '../../src/bench/suite.ts';
import { busy } from '../state/busy.ts';
import { query, setParams } from '../state/query.ts';
import type { Shown } from '../state/reports.ts';
import { suitesOf, VIEW_TITLES, viewOfSuite } from '../state/routes.ts';
import { type Run, run, startRun, stopRun } from '../state/runs.ts';
import { readSettings, SETTING_PARAMS } from '../state/settings.ts';
import { useStore } from '../state/store.ts';
import { Select, TextField } from './controls.tsx';
import { Notice } from './Notice.tsx';

function roughly(seconds: number): string {
  return seconds < 100 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

function chooseSuite(suite: string): void {
  setParams({
    ...Object.fromEntries(SETTING_PARAMS.map((name) => [name, undefined])),
    view: undefined,
    suite,
  });
}

function Progress({ current: { progress, controller } }: { current: Run }): VNode {
  return (
    <div>
      <div class="stage note">
        <span>{controller.signal.aborted ? 'Stopping…' : (progress?.stage ?? 'Starting…')}</span>
        {progress && <span>{roughly(progress.secondsLeft)} left</span>}
      </div>
      <progress aria-label="Progress" value={progress?.fraction ?? 0} />
    </div>
  );
}

function idleStatus(suite: Suite, settings?: Settings, shown?: Shown): string {
  if (shown?.origin === 'live') {
    const { complete, seconds } = shown.report;
    return complete ? `Finished in ${roughly(seconds)}.` : 'Ended early. What was measured is below.';
  }
  return settings ? `Takes up to ${roughly(budgetSeconds(suite, settings))}. Keep this tab in front.` : '';
}

function TimeSettings({ suite }: { suite: Suite }): VNode {
  const params = useStore(query);
  const long = params.get('long') === '1';
  return (
    <details class="choice">
      <summary>Time limit{suite.longSeconds && ' and long form'}</summary>
      <div class="cluster">
        <TextField
          label="Seconds"
          type="number"
          placeholder={String(budgetSeconds(suite, { long }))}
          value={params.get('seconds') ?? ''}
          onChange={(seconds) => setParams({ seconds })}
        />
        <label class="check">
          <input
            type="checkbox"
            checked={long}
            onChange={() => setParams({ long: long ? undefined : '1' })}
          />
          Long form{suite.longSeconds && ` (${roughly(suite.longSeconds)})`}: allows slow calls and big tables
        </label>
      </div>
    </details>
  );
}

interface Props {
  suite: Suite;
  shown?: Shown;
  /** Controls that set the suite's parameters in the address. */
  options?: ComponentChildren;
}

/** The choice of suite, "Run", "Stop" and the progress. It runs the settings in the address. */
export function RunPanel({ suite, shown, options }: Props): VNode {
  const params = useStore(query);
  const current = useStore(run);
  const working = useStore(busy);
  const { settings, problem } = readSettings(params);
  const offered = suitesOf(viewOfSuite(suite.id));

  // A button that becomes disabled drops the keyboard's focus, so the other one takes it.
  const buttons = useRef<HTMLDivElement>(null);
  const focusFollows = useRef(false);
  useEffect(() => {
    const { activeElement } = document;
    if (!focusFollows.current || (activeElement !== document.body && !activeElement?.matches(':disabled')))
      return;
    buttons.current?.querySelector<HTMLElement>(':enabled')?.focus({ preventScroll: true });
  }, [working]);

  const start = (event: MouseEvent): void => {
    focusFollows.current = event.detail === 0;
    if (settings) void startRun(settings);
    // On a small screen the figures would otherwise arrive out of sight.
    const bar = buttons.current?.parentElement;
    if (bar && bar.getBoundingClientRect().bottom > innerHeight * 0.6) bar.scrollIntoView();
  };
  const waiting = working && `Waiting for other work, under ${VIEW_TITLES[working]}.`;

  return (
    <>
      <div class="card setup">
        {offered.length > 1 && (
          <Select
            label="Suite"
            options={offered.map(({ id, title }) => ({ value: id, label: title }))}
            value={suite.id}
            onChange={chooseSuite}
          />
        )}
        <p class="note">{suite.description}</p>
        <div class="options stack">
          {options}
          <TimeSettings suite={suite} />
          {problem && (
            <Notice tone="error" title="These settings cannot be used">
              <p>{problem}</p>
              <button type="button" class="link" onClick={() => chooseSuite(suite.id)}>
                Reset the settings
              </button>
            </Notice>
          )}
        </div>
      </div>
      <div class={current ? 'card run-bar running' : 'card run-bar'}>
        <div class="buttons" ref={buttons}>
          <button type="button" class="button primary" disabled={!settings || !!working} onClick={start}>
            Run
          </button>
          <button type="button" class="button" disabled={!current} onClick={stopRun}>
            Stop
          </button>
        </div>
        <div>
          {current && <Progress current={current} />}
          <p class="note" role="status">
            {current?.suite !== suite.id && (waiting ?? idleStatus(suite, settings, shown))}
          </p>
        </div>
      </div>
    </>
  );
}
