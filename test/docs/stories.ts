import { growBank } from '../../scripts/sample/growth.mjs';
import { createSampleProject } from '../../scripts/sample/project.mjs';
import * as sample from '../../scripts/sample/stories.mjs';
import { spawnMb } from '../support/cli';
import { ACTIVE, PROGRESS } from '../support/expectations';
import { Folder, lines, Repository } from '../support/repository';

/** The project that a page's commands run in, and how each `# ` line of that page is done. */
export interface Story {
  prepare(): Repository;
  /** `printed` is the output of the command before. */
  events?: Record<string, (project: Repository, printed: string) => unknown>;
}

/** The sample project with that history, as a repository of the tests. */
export function sampleWith(history: unknown): Repository {
  const project = new Repository();
  project.git('pull', '-q', createSampleProject(new Folder().root, history), 'main');
  project.git('config', 'user.name', 'Dev');
  project.git('config', 'user.email', 'dev@example.invalid');
  return project;
}

export function answerQuestions(project: Repository) {
  for (const page of project.git('ls-files', '--cached', '--others', 'memory-bank').split('\n'))
    project.write({
      [page]: project.read(page).replace(/^> ❓ .*/gm, (question) => `${page}: ${question.length}.`),
    });
}

export function grownSample() {
  const project = sampleWith(sample.WITH_TRUE_BANK);
  growBank(project.root);
  project.commit();
  return project;
}

function verifiedSample() {
  const project = sampleWith(sample.WITH_TRUE_BANK);
  const answer = new Folder({ 'answer.json': sample.answerTo(spawnMb(project.root, 'verify').stdout, 3000) });
  spawnMb(project.root, 'verify', '--record', answer.path('answer.json'));
  project.commit();
  return project;
}

/** Leaves `main` checked out. */
export function addStepsOnTwoBranches(project: Repository) {
  const steps = project.read(ACTIVE);
  project.git('switch', '-qc', 'moon');
  project.commit({ [ACTIVE]: `${steps}- [ ] Show the phase of the moon\n` });
  project.git('switch', '-q', 'main');
  project.commit({ [ACTIVE]: `${steps}- [ ] Print the week on one page\n` });
}

export const CUT_SHORT = { [sample.TECH]: lines('# Tech context', '', '... rest unchanged ...') };

export const STORIES: Record<string, Story> = {
  'README.md': {
    prepare() {
      const project = verifiedSample();
      project.commit({ [sample.SERVER]: sample.serverOn(8080), 'src/tides/cache.ts': null });
      return project;
    },
  },
  'docs/guides/start.md': {
    prepare: () => sampleWith(sample.WITHOUT_BANK),
    events: { 'You answer the questions.': answerQuestions },
  },
  'docs/guides/verify.md': {
    prepare: () => sampleWith(sample.WITH_WRONG_LINE),
    events: {
      'Your agent saves its answer outside the project, as ../answer.json.': (project, request) =>
        project.write({ '../answer.json': sample.answerTo(request) }),
      'You change 3000 to 8080 in the notes.': (project) =>
        project.write({ [sample.TECH]: project.read(sample.TECH).replace('3000', '8080') }),
    },
  },
  'docs/guides/shrink.md': { prepare: grownSample },
  'docs/guides/recover.md': {
    prepare: () => sampleWith(sample.WITH_TRUE_BANK),
    events: {
      'An agent replaces most of techContext.md with "... rest unchanged ...".': (project) =>
        project.write(CUT_SHORT),
      'An agent deletes the whole folder.': (project) => project.write({ 'memory-bank': null }),
      'You empty progress.md on purpose.': (project) => project.write({ [PROGRESS]: '' }),
    },
  },
  'docs/guides/team.md': {
    prepare: () => sampleWith(sample.WITH_TRUE_BANK),
    events: { 'The branch moon adds one next step, and main adds another.': addStepsOnTwoBranches },
  },
  'docs/guides/ci.md': {
    prepare: verifiedSample,
    events: {
      'You commit a change that moves the server to port 8080, and deletes the cache.': (project) =>
        project.commit({ [sample.SERVER]: sample.serverOn(8080), 'src/tides/cache.ts': null }),
    },
  },
};
