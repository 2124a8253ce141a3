import assert from 'node:assert/strict';
import { expectFindings, findingsIn, PATTERNS, PROGRESS } from '../../../support/expectations';
import { Folder, lines } from '../../../support/repository';

const ENGLISH = lines(
  '# Progress',
  '',
  '## What Works',
  '',
  '- ✅ Lending — at the café',
  '- Returns → shelf',
);
const JAPANESE = lines('# 進捗', '', '- はしごの貸し出しができるようになりました。');
const CHINESE = lines('# 进度', '', '- 借出的功能已经完成，归还的功能还在开发。');
const RUSSIAN = lines('# Прогресс', '', '- Выдача лестниц работает.');

const readAs = (encoding: string, text: string) => new TextDecoder(encoding).decode(Buffer.from(text));
const numbered = (format: (line: number) => string) =>
  ENGLISH.replace(/^/gm, (_, at) => format(ENGLISH.slice(0, at).split('\n').length));

const found = async (page: string, rule = 'garbled') =>
  (await findingsIn(new Folder({ [PROGRESS]: page }), rule)).map(
    ({ severity, text }) => `${severity} ${text}`,
  );

const DAMAGED: [RegExp, Record<string, string>][] = [
  [
    /^warning .*wrong encoding/,
    {
      'English as Windows-1252': '# Progress\n\n- Lending â€” at the desk\n',
      'one accent as Latin-1': Buffer.from('# Progress\n\n- At the café\n').toString('latin1'),
      'Japanese as Latin-1': Buffer.from(JAPANESE).toString('latin1'),
      'Japanese as Shift_JIS': readAs('shift_jis', JAPANESE),
      'Chinese as GBK': readAs('gbk', CHINESE),
      'Russian as Windows-1251': readAs('windows-1251', RUSSIAN),
      'English as Mac Roman': readAs('macintosh', ENGLISH),
      'a tree in a fence': '# Progress\n\n```\nâ”œâ”€â”€ src\n```\n',
    },
  ],
  [
    /^warning Letters were lost/,
    {
      'replaced letters': JAPANESE.replace('貸し', '\uFFFD\uFFFD'),
      'Russian saved as ASCII': RUSSIAN.repeat(2).replace(/[А-я]/g, '?'),
    },
  ],
  [/^info A character was lost/, { 'a replaced emoji': ENGLISH.replace('✅', '\uFFFD') }],
  [
    /^warning Line breaks/,
    { 'escaped LF': ENGLISH.replaceAll('\n', '\\n'), 'escaped CRLF': ENGLISH.replaceAll('\n', '\\r\\n') },
  ],
  [
    /^warning .*tool call/,
    {
      'a stray marker': `${ENGLISH}>>>>>>> REPLACE\n`,
      'an edit block with CRLF': `${ENGLISH}------- SEARCH\n- a\n=======\n- b\n+++++++ REPLACE\n`.replaceAll(
        '\n',
        '\r\n',
      ),
      'closing tags': `${ENGLISH}</content>\n</write_to_file>\n`,
      'a closing tag after the last word': `${ENGLISH}- Fines</content>`,
      'a whole call': `${ENGLISH}\n<tool_call>\n<function=write_file>\n</function>\n</tool_call>\n`,
      "a patch's end": `${ENGLISH}*** End Patch\n`,
    },
  ],
  [
    /^warning Line numbers/,
    {
      'numbers with bars': numbered((line) => `${line} | `),
      'numbers with tabs': numbered((line) => `${String(line).padStart(6)}\t`),
      'numbers with arrows': numbered((line) => `${String(line).padStart(6)}→`),
    },
  ],
];

describe('garbled', () => {
  for (const [expected, pages] of DAMAGED)
    for (const [name, page] of Object.entries(pages))
      it(`reports ${name}, once`, async () => {
        const findings = await found(page);
        assert.equal(findings.length, 1, findings.join('\n'));
        assert.match(findings[0], expected);
      });

  it('points at the first sign, and relates the other lines', async () => {
    const { findings } = await expectFindings('garbled', {
      bank: { [PROGRESS]: lines('# Progress', '- Caf«Ã©» and crÃ¨me', '- Fine', '- SoirÃ©e') },
    });
    assert.deepEqual(
      findings[0].related.map(({ line }) => line),
      [4],
    );
  });

  it('leaves sound text and quoted signs alone', async () => {
    const page = lines(
      '---',
      'description: "Use it for:\\n\\n- loans\\n- fines"',
      '---',
      ENGLISH + JAPANESE + CHINESE + RUSSIAN,
      '- Le «\u00A0café\u00A0» est prêt, „groß“ ist es, “IRMÃ” NÃO usa Ångström ou Şişli.',
      '- The log showed `cafÃ©`, `>>>>>>> REPLACE` and `a\\n\\n- b\\n- c`.',
      '- Fixed the encoding: names came out as JosÃ©.',
      '- Events end with \\n\\n, headers with \\r\\n\\r\\n and chunks with "\\n\\n".',
      '- Rows end in \\n, and groups in \\n\\n. Why????? See C:\\new\\notes.',
      '',
      '<content>',
      'Shelves',
      '</content>',
      '',
      'Step | Owner',
      '--- | ---',
      '1 | Desk',
      '2 | Shelf',
      '3 | Van',
      '',
      '```',
      '<<<<<<< SEARCH',
      '</write_to_file>',
      '7 | # Title',
      '8 |',
      '9 | Text',
      '```',
    );
    assert.deepEqual(await found(page), []);
  });

  it('does not let a page on one line pass for an empty one', async () => {
    assert.deepEqual(await found(ENGLISH.replaceAll('\n', '\\n'), 'placeholder'), []);
  });
});

describe('a page in a fence', () => {
  it('is reported as not checked, also after a sentence of chat', async () => {
    for (const page of [`\`\`\`markdown\n${ENGLISH}\`\`\`\n`, `Here it is:\n\n\`\`\`\n${ENGLISH}\`\`\`\n`])
      assert.deepEqual(await found(page, 'unreadable'), [
        'warning The page is wrapped in a code fence, so it is read as code and not checked.',
      ]);
  });

  it('is not one that shows a sample, or opens with commands', () =>
    expectFindings('unreadable', {
      bank: {
        [PROGRESS]: `# Progress\n\n\`\`\`markdown\n${ENGLISH}\`\`\`\n`,
        [PATTERNS]: lines('```', '# Build it', 'make', '```', '# Patterns'),
      },
    }));
});
