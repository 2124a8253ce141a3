import fs from 'node:fs';
import type { Folder } from './repository';

const REVIEWS = '.memory-bank-keeper/reviews';

/** The page of each file that Mark as Reviewed has left. */
export const markedPages = (folder: Folder): string[] =>
  (folder.has(REVIEWS) ? fs.readdirSync(folder.path(REVIEWS)) : [])
    .map((name): string => JSON.parse(folder.read(`${REVIEWS}/${name}`)).page)
    .sort();
