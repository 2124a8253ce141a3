import assert from 'node:assert/strict';
import { checkProject } from '../../../src/core/check/check';
import { selected, type Selection } from '../../../src/core/upkeep/review/items';
import { ReviewSitting } from '../../../src/extension/review/sitting';
import { projectOf } from '../../../src/workflows/frontEnd';
import type { Folder } from '../../support/repository';
import { scriptedUser } from '../../workflows/scriptedUser';

/** Someone at the review's page, with no editor. Keys find their buttons as the page's script does. */
export async function reviewer(folder: Folder, selection: Selection = {}, user = scriptedUser(folder)) {
  const facts = projectOf(user);
  let report = await checkProject(facts);
  const sitting = new ReviewSitting(user, facts, report, selected(report.findings, selection));
  const draw = () => sitting.draw({ report, findings: report.findings });
  const recheck = async () => void (report = await checkProject(projectOf(user)));
  const deedOf = (name: string) => {
    const { body, actions } = draw();
    const buttons = [...body.source.matchAll(/data-key="([^"]*)"\s+aria-keyshortcuts="([^"]*)"/g)];
    const [own, ...rivals] = buttons.filter(([, , keys]) => keys.split(' ').includes(name));
    assert.deepEqual(rivals, [], `${name} is the key of several buttons`);
    return own && actions.get(own[1]);
  };
  function press(...names: string[]) {
    for (const name of names) {
      const deed = deedOf(name);
      assert.ok(typeof deed === 'object' && 'step' in deed, `${name} is no step here: ${text()}`);
      sitting.step(deed.step);
    }
  }
  const text = () =>
    draw()
      .body.source.replace(/<\/?mark>/g, '')
      .replace(/<[^>]*>/g, ' ')
      .replace(/\s+/g, ' ')
      .replace(/&#(\d+);/g, (_, code: string) => String.fromCharCode(Number(code)));
  return {
    user,
    sitting,
    review: sitting.review,
    draw,
    recheck,
    deedOf,
    press,
    text,
    edit(change: (text: string) => string) {
      press('E');
      const typing = sitting.review.typing!;
      typing.text = change(typing.text);
      press('Enter');
    },
    evidence: () => new Promise<void>((resolve, reject) => sitting.gatherEvidence(resolve, reject)),
    async write() {
      const written = await sitting.write();
      await sitting.send();
      await recheck();
      return written;
    },
  };
}
