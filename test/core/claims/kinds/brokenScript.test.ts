import { expectFindings, packageJson, TECH } from '../../../support/expectations';
import { lines, source } from '../../../support/repository';

describe('a script that is still defined', () => {
  it('is reported once git shows that the source file which it runs is gone', async () => {
    const scripts = {
      seed: 'cross-env MODE=dev tsx src/seed.ts',
      serve: 'tsx src/main.ts',
      start: 'node dist/main.js',
      later: 'make-it && node src/seed.ts',
      never: 'node src/never.ts',
    };
    const made = { 'src/seed.ts': source('seed'), 'dist/main.js': source('built') };
    await expectFindings('stale-', {
      history: [
        { 'package.json': packageJson({ scripts }), 'src/main.ts': source('main'), ...made },
        { 'src/seed.ts': null, 'dist/main.js': null },
      ],
      bank: {
        [TECH]: lines(
          '- `«npm run seed»`',
          ...['serve', 'start', 'later', 'never'].map((name) => `- \`npm run ${name}\``),
        ),
      },
    });
  });
});
