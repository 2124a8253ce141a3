import fs from 'node:fs';
import path from 'node:path';

const ADDED = {
  'memory-bank/systemPatterns.md': `
## Tide prediction

- **Harmonics**: each station has 37 waves, and the height at any hour is their sum.
- **Chart datum**: heights count from the lowest tide that the station expects, not from mean sea level.
- **Secondary ports** have no waves of their own. They shift and scale the tide of a standard port nearby.
- **Turning points** are found by halving the hour in which the slope changes its sign.

## Tide accuracy

- **Storm surge** is not predicted. A strong wind from the sea can add half a metre to the tide.
- **Estuaries** drain later than the open coast, so their low tide comes with a wider margin.
- We compare each station with its printed tide table once a year, and drop one that is more than ten minutes out.

## Offline use

- **Service worker**: keeps the app and the waves of every favourite beach, so that a prediction needs no signal.
- **Favourites** that are saved on the beach wait in a queue, and are sent when the phone is back in range.
- **Conflicts** between two phones are settled by the later change, since a lost favourite costs little.
- **Map tiles** are too large to keep. Without a signal the map gives way to a list, sorted by distance.
- **Updates** of the app are installed at the next start, never while someone is out on the rocks.
- A banner says how old the kept stations are once that is more than a month.
`,
  'memory-bank/techContext.md': `
## Deployment

- **Staging** is built from every commit, and has invented stations only.
- **Releases** go out on weekdays, and never in the two days before a spring tide, when most people look.
- **Rollback** switches to the build before. The last five builds are kept for that.
- **Backups** of the favourites are taken each night, kept for a month, and restored on staging every quarter.
- **Alerts** reach whoever is on duty when more than one request in a hundred fails for five minutes.
- **Certificates** renew themselves, and a warning comes two weeks before one would run out.
`,
};

/** Lets the sample's bank outgrow a budget. */
export function growBank(root) {
  for (const [name, text] of Object.entries(ADDED)) fs.appendFileSync(path.join(root, name), text);
  fs.writeFileSync(path.join(root, '.memorybank.json'), '{ "budget": 650 }\n');
}
