import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, inject, test } from 'vitest';
import { run, toCommonJs, toolProgram } from '../programs.ts';
import { expectRightAnswers, expectRightTour, writeQuestions } from '../survey.ts';

const { app } = inject('installed');
const folder = join(app, 'jest');

beforeAll(async () => {
  writeQuestions(app);
  for (const file of ['survey.js', 'tour.js']) await toCommonJs(join(app, file), join(folder, file));
});

test.each([
  ['node', ['node-crypto', 'webcrypto']],
  ['jsdom', ['node-crypto']],
])('works in Jest with no configuration, in the %s environment', async (environment, libraries) => {
  const ANSWERS = join(folder, `${environment}.json`);
  const options = [`--env=${environment}`, '--no-watchman', `--cacheDirectory=${join(folder, '.cache')}`];
  await run(toolProgram('jest'), options, folder, { ANSWERS });
  const { survey, tour } = JSON.parse(readFileSync(ANSWERS, 'utf8'));
  expectRightAnswers(survey);
  expectRightTour(tour, libraries);
});
