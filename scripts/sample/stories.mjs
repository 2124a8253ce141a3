// Short histories of the sample project, which the guides and the README's animation tell.
import { BANK, RULE } from './bank.mjs';
import { FIRST_VERSION } from './project.mjs';

export const TECH = 'memory-bank/techContext.md';
export const SERVER = 'src/server.ts';

export const serverOn = (port) => `import express from 'express';
import { requireSession } from './guard';

const app = express();
app.use(requireSession);
app.listen(${port});
`;

export const WITHOUT_BANK = [
  ['Predict the tide for one station', { ...FIRST_VERSION, [SERVER]: serverOn(3000) }],
];

export const WITH_TRUE_BANK = [
  ...WITHOUT_BANK,
  [
    'Start a memory bank',
    {
      ...BANK,
      ...RULE,
      [TECH]: BANK[TECH].replace('on the server\n', 'on the server\n- The server listens on port 3000.\n'),
    },
  ],
];

/** No rule can see that the line about the port is false now. */
export const WITH_WRONG_LINE = [...WITH_TRUE_BANK, ['Move to port 8080', { [SERVER]: serverOn(8080) }]];

const holds = (path, quote) => ({ verdict: 'holds', evidence: [{ path, quote }] });

/** By some words of the statement. */
const VERDICTS = {
  'React 18': holds('package.json', '"react": "^18.3.0",'),
  'Express 4': holds('package.json', '"express": "^4.21.0",'),
  'npm run dev': holds('package.json', '"dev": "vite",'),
  'npm run seed': holds('package.json', '"seed": "node src/seed.js"'),
  'checks the session': holds('src/guard.ts', "if (sessions.has(request.get('x-session') ?? '')) next();"),
  'Every request': holds(SERVER, 'app.use(requireSession);'),
  'Signing in': holds('src/guard.ts', 'sessions.add(token);'),
  'a week of predictions': holds('src/tides/cache.ts'),
  'sums the harmonics': holds('src/tides/predict.ts'),
  'pure functions': holds('src/tides/predict.ts'),
  'a single station': holds('src/tides/predict.ts'),
};

const WRONG_PORT = {
  verdict: 'wrong',
  why: 'The port is 8080.',
  replacement: 'The server listens on port 8080.',
  evidence: [{ path: SERVER, quote: 'app.listen(8080);' }],
};

/** Stands in for an agent that is asked to verify the bank while the server has that port. */
export function answerTo(request, port = 8080) {
  const known = {
    ...VERDICTS,
    'port 3000': WRONG_PORT,
    [`port ${port}`]: holds(SERVER, `app.listen(${port});`),
  };
  const verdicts = [...request.matchAll(/^\s*\[([\da-f]{10})\] (.*)/gm)].map(([, id, text]) => ({
    id,
    ...(Object.entries(known).find(([words]) => text.includes(words))?.[1] ?? { verdict: 'skip' }),
  }));
  return JSON.stringify({ verdicts });
}
