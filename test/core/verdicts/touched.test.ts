import assert from 'node:assert/strict';
import { inEnglish } from '../../../src/core/base/message';
import { checkProject } from '../../../src/core/check/check';
import { newSince } from '../../../src/core/check/since';
import { openProject } from '../../../src/node/project';
import { TECH } from '../../support/expectations';
import { lines, type FileSet, type Folder } from '../../support/repository';
import { depot, holds, PORT, record, SERVER, serverWith } from './verified';

async function touchedIn({ root }: Folder, ref = 'HEAD') {
  const project = openProject(root);
  const { touched = [] } = await newSince(project, await checkProject(project), ref);
  return touched.map(({ why }) => inEnglish(why));
}

const NO_LINE = `${SERVER} no longer has the line that was cited.`;

describe('the statements that a change touches', () => {
  const FILE = 'src/sorter.ts';
  const CODE = lines(
    'export function sortParcels(list) {',
    '  const maxWeight = 30;',
    '  useScale(4100);',
    '}',
  );
  const edit = (from: string, to: string): FileSet => ({ [FILE]: CODE.replace(from, to) });
  const word = (name: string) => [`It names ${name}, which changed in ${FILE}.`];
  const cases: [title: string, page: string, change: FileSet, wanted: string[]][] = [
    ['a new signature', '- `sortParcels` takes a list.', edit('list', 'map'), word('sortParcels')],
    ['a new value', '- `maxWeight` is thirty.', edit('30', '40'), word('maxWeight')],
    ['a number that is gone', '- The scale is on 4100.', edit('4100', '4200'), word('4100')],
    ['the last use of a name', '- It calls useScale.', edit('useScale', 'weigh'), word('useScale')],
    [
      'open work that arrives',
      '- [ ] Add ParcelLabel',
      edit('}', '}\nclass ParcelLabel {}'),
      word('ParcelLabel'),
    ],
    [
      'a file that is described',
      `- \`${FILE}\` sorts.`,
      edit('30', '40'),
      [`It names ${FILE}, which changed.`],
    ],
    ['another use of a name', '- It calls useScale.', edit('4100', '4200'), []],
    ['a name that moves', '- It calls useScale.', { ...edit('useScale', 'f'), 'b.ts': 'useScale();' }, []],
    ["a word that is a file's name", '- The `sorter` command sorts.', edit('30', '40'), []],
    ['line endings', '- `maxWeight` is thirty.', { [FILE]: CODE.replaceAll('\n', '\r\n') }, []],
    ['a file in a tree', '```\nsrc/\n├── sorter.ts\n└── queue.ts\n```', edit('30', '40'), []],
    ['a line written with it', '- Old.', { ...edit('30', '40'), [TECH]: '- `maxWeight` is 40.\n' }, []],
  ];
  for (const [title, page, change, wanted] of cases)
    it(`${wanted.length > 0 ? 'include' : 'leave out'} ${title}`, async () => {
      const project = depot({ [FILE]: CODE, [TECH]: lines('# Tech', '', page) }).write(change);
      assert.deepEqual(await touchedIn(project), wanted);
    });

  it('leave out a verified one whose citation stands, and one that an earlier change broke', async () => {
    const project = depot();
    const open = { on: 'rate limit', verdict: 'open', evidence: [{ absent: 'RateLimiter' }] };
    await record(project, holds('port', PORT), open);
    const base = project.commit();
    project.write({ [SERVER]: serverWith(PORT.quote) });
    assert.deepEqual(await touchedIn(project), []);
    project.commit({ [SERVER]: serverWith('app.listen(9090);', 'new RateLimiter();') });
    project.write({ [SERVER]: `${project.read(SERVER)}stop();\n` });
    assert.deepEqual(await touchedIn(project, base), [NO_LINE, 'The code now has "RateLimiter".']);
    assert.deepEqual(await touchedIn(project), []);
  });

  it('include one whose cited line both came and went since the commit', async () => {
    const project = depot().write({ [SERVER]: serverWith('serve(8080);') });
    await record(project, holds('port', { path: SERVER, quote: 'serve(8080);' }));
    assert.deepEqual(await touchedIn(project.write({ [SERVER]: serverWith('serve(9090);') })), [NO_LINE]);
  });

  it('include one that the same change lets a rule refute', async () => {
    const project = depot({ [TECH]: lines('# Tech', '', `- The API is in \`${SERVER}\`.`) });
    await record(project, holds('API', PORT));
    project.commit();
    assert.deepEqual(await touchedIn(project.write({ [SERVER]: null })), [NO_LINE]);
  });
});
