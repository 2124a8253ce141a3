import { contains } from '../../base/range';
import { declarationsOf } from '../../claims/evidence/declarations';
import { namesIn } from '../../claims/kinds/dependency';
import { showsUse } from '../../project/fileKinds';
import { grep } from '../../project/grep';
import type { Project } from '../../project/project';
import type { Assessment } from '../../verdicts/assessment';
import { filesNamedBy, MOST_NAMESAKES, namesOf } from '../../verdicts/statements/names';

const MOST_FILES = 3;

/** Where to look first: the files that a statement last cited, names, or whose symbols and packages it names. */
export async function likelyFilesOf(
  project: Project,
  batch: Assessment[],
): Promise<(due: Assessment) => string[]> {
  const symbols = [...new Set(batch.flatMap(({ statement }) => namesOf(statement).symbols))];
  const [tree, declarations, hits] = await Promise.all([
    project.tree(),
    declarationsOf(project),
    symbols.length > 0 ? grep(project, symbols, 'symbol') : undefined,
  ]);
  return ({ statement, sightings }) => {
    const holders = namesOf(statement)
      .symbols.map((symbol) => [...(hits?.get(symbol) ?? [])].filter(showsUse))
      .filter((paths) => paths.length <= MOST_NAMESAKES);
    const manifests = namesIn(statement.block)
      .filter(({ place, range }) => place !== 'passing' && contains(statement.range, range))
      .flatMap((claim) => declarations.bearingOut(claim).map(({ manifest }) => manifest.path));
    const files = [
      ...sightings.flatMap(({ path }) => path ?? []),
      ...filesNamedBy(statement, tree),
      ...holders.flat(),
    ];
    return [...new Set(files.length > 0 ? files : manifests.slice(0, 1))]
      .filter((path) => tree.has(path))
      .slice(0, MOST_FILES);
  };
}
