// True on the day it is committed. The later history in project.mjs leaves it behind.
export const BANK = {
  'memory-bank/projectbrief.md': `# Project brief

Tidepool shows rock-poolers when the tide on their stretch of coast is low enough to walk out.

## Goals

- Answer "when can I go?" in one glance.
- Keep working on a beach with no signal.

## Out of scope

- Navigation. Nobody should steer a boat by it.
`,
  'memory-bank/productContext.md': `# Product context

## Who uses it

Families, school groups and volunteers who count shore life.

## What they need

Printed tide tables list heights. A visitor wants a safe window, and a warning before it closes.
`,
  'memory-bank/systemPatterns.md': `# System patterns

## Architecture

Predictions are pure functions in \`src/tides/predict.ts\`. The server only stores favourites.

## Decisions

- Times are UTC until they are drawn.
- Every request passes the session check in \`src/guard.ts\`.
`,
  'memory-bank/techContext.md': `# Tech context

## Stack

- React 18 in the browser, built with Vite 6
- Express 4 on the server

## Commands

- \`npm run dev\` starts the app.
- \`npm run seed\` loads the stations.

## Where things are

- \`src/guard.ts\` checks the session.
- \`src/tides/cache.ts\` keeps a week of predictions.
- \`src/tides/predict.ts\` sums the harmonics.
`,
  'memory-bank/activeContext.md': `# Active context

## Current focus

Making the safe window easy to read in bright sunlight.

## Next steps

- [ ] Ask two school groups to try the chart
- [ ] Decide how early the warning comes
`,
  'memory-bank/progress.md': `# Progress

## What works

- [x] Predictions for a single station
- [x] Signing in

## Known issues

- Heights are rounded twice, so they can be a centimetre out.
`,
};

export const RULE = {
  '.clinerules/memory-bank.md':
    'Read every file in `memory-bank/` before you start a task, and update the memory bank when you finish.\n',
};
