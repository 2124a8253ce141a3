import assert from 'node:assert/strict';
import { affectsReport } from '../../../src/extension/state/relevance';
import { depot, holds, record } from '../../core/verdicts/verified';
import { windowOn } from '../window';

describe('a write to an ignored file', () => {
  it('starts a check only where the file is cited, or holds verdicts', async () => {
    const project = depot({
      '.gitignore': 'local/\n.memory-bank-keeper/\n',
      'local/ports.ini': 'api_port = 8080\n',
    });
    await record(project, holds('8080', { path: 'local/ports.ini', quote: 'api_port = 8080' }));
    const [folder] = (await windowOn(project.root)).folders;
    const state = { ...folder, sourceFiles: await folder.facts!.tree() };
    const files = ['local/ports.ini', '.memory-bank-keeper/verdicts/a.jsonl', 'local/run.log'];
    assert.deepEqual(
      files.map((file) => affectsReport(state, file, 'content')),
      [true, true, false],
    );
  });
});
