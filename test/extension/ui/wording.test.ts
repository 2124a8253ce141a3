import assert from 'node:assert/strict';
import { withoutLinks } from '../../../src/extension/ui/wording';

describe('a notification', () => {
  it('shows a link in a file name as plain text', () => {
    const shown = withoutLinks('[Open](command:workbench.action.showCommands).md');
    assert.doesNotMatch(shown, /\]\(/);
    assert.match(shown, /Open.*showCommands/);
  });
});
