import { noBankError } from '../../bank/absence';
import type { Bank } from '../../bank/bank';
import { configOf } from '../../bank/config';
import { readBank } from '../../bank/discovery';
import { coreRoleOf, holdsBank, INDEX_PAGE, INDEXED_PAGES } from '../../bank/layouts';
import { languageFor, LANGUAGES } from '../../bank/templates/languages';
import type { Templates } from '../../bank/templates/templates';
import { applyEdits } from '../../base/edits';
import { message, refusal, UserError, withRemedy } from '../../base/message';
import { baseName, joinPath, relativePath } from '../../base/paths';
import { lineEndingOf } from '../../base/range';
import { Draft } from '../../changes/draft';
import { explainObstacle } from '../../changes/managedBlock';
import { textAfter, withOrigins, type ChangePlan } from '../../changes/plan';
import { headerEndOf } from '../../markdown/frontMatter';
import { endsInOpenFence, openPlacesOf } from '../../markdown/insertion';
import { parseDocument } from '../../markdown/parse';
import { refuseIfInterrupted } from '../../project/interruption';
import { Project } from '../../project/project';
import { refreshRules } from '../agentRules';
import { indexPage, isIndexPage, missingIndexes } from '../init/indexed';
import { planPages } from '../init/init';
import { targetBank, type NewLayout } from '../init/targetBank';
import { keepingAnchors } from './anchors';
import { destinationsOf } from './destinations';
import { mendReferences } from './references';
import { relinkingEdits } from './relinking';

/** A whole page as part of a section: its headings go two levels down, and its front matter is shown as code. A user block stays as it is. */
function nested(text: string): string {
  const document = parseDocument(text);
  const { blocks, lineStarts } = document;
  const end = headerEndOf(document);
  const edits = blocks.filter(openPlacesOf(document)).flatMap(({ kind, line }) => {
    const start = lineStarts[line - 1] ?? 0;
    return kind === 'heading' && start >= end && /^#{1,4} /.test(text.slice(start, start + 5))
      ? [{ start, end: start, text: '##' }]
      : [];
  });
  return (
    (end > 0 ? `\`\`\`yaml\n${text.slice(0, end).trimEnd()}\n\`\`\`\n\n` : '') +
    applyEdits(text, edits).slice(end).trim()
  );
}

/** The index that holds the active context, and of the older layout the brief too. */
function indexFrom(
  texts: { brief?: string; active?: string },
  bank: Bank,
  routes: string[],
  templates: Templates,
): string {
  const { brief, active = '' } = texts;
  if (isIndexPage(active)) return active;
  const ending = lineEndingOf(active || (brief ?? ''));
  const inOneEnding = (text: string): string => text.replace(/\r\n?|\n/g, ending);
  if (bank.layout === 'older-indexed') {
    const body = [
      ...(brief ? ['## Project Snapshot', nested(brief)] : []),
      ...(active ? ['## Current Focus', nested(active)] : []),
    ];
    return inOneEnding(indexPage(templates, '# Memory', body, routes));
  }
  const document = parseDocument(active);
  const { blocks, lineStarts } = document;
  const [first] = blocks;
  const cut = first?.isTitle ? (lineStarts[first.lastLine] ?? active.length) : headerEndOf(document);
  const title = active.slice(0, cut).trimEnd() + (first?.isTitle ? '' : `${cut > 0 ? '\n\n' : ''}# Memory`);
  return inOneEnding(
    indexPage(
      templates,
      title,
      [
        active
          .slice(cut)
          .replace(/^[\r\n]+/, '')
          .trimEnd(),
      ],
      routes,
    ),
  );
}

async function movePages(
  draft: Draft,
  project: Project,
  bank: Bank,
  to: NewLayout,
  templates: Templates,
): Promise<void> {
  const [moves, tree] = [destinationsOf(bank, to), await project.tree()];
  const index = joinPath(bank.dir, INDEX_PAGE);
  const intoIndex: { brief?: string; active?: string } = {};
  const written = new Map<string, string>();
  for (const { path, role, document } of bank.files) {
    const place = moves.get(path);
    if (place && (!document || draft.realPath(path) !== path))
      throw refusal(message('{0} is a link or cannot be read, so nothing was moved.', path));
    if (place && ((await draft.kindOf(place)) || (written.has(place) && place !== index)))
      throw refusal(message('{0} already exists, and is never overwritten.', place));
    if (!document) continue;
    const edits = relinkingEdits(path, document, moves, bank.dir, tree);
    const text = applyEdits(document.text, await keepingAnchors(project, bank, { path, document }, edits));
    if (place !== index) written.set(place ?? path, text);
    else if (endsInOpenFence(document)) throw refusal(explainObstacle(path, 'open-fence'));
    else intoIndex[role === 'brief' ? 'brief' : 'active'] = text;
  }
  if (to === 'indexed') {
    if (await draft.kindOf(index))
      throw refusal(message('{0} already exists, and is never overwritten.', index));
    const unrouted = [...written.keys()].map((path) => relativePath(bank.dir, path));
    const usual = [INDEXED_PAGES.tech, INDEXED_PAGES.patterns, INDEXED_PAGES.progress];
    const places = unrouted
      .filter((name) => !usual.includes(name) && !/^details\/[^/]+\//.test(name))
      .map((name) => name.replace(/^(?!details\/)([^/]+\/).*/, '$1'));
    const routes = [...new Set(places)].map(
      (name) => `| ${name.replace(/^details\/|\.md$|\/$/g, '')} | \`${name}\` |`,
    );
    written.set(index, indexFrom(intoIndex, bank, routes, templates));
  }
  for (const [path, text] of written) await draft.write(path, text);
  for (const path of moves.keys()) await draft.write(path, undefined);
}

/** A layout is told by file names. Pages that it hid would pass for missing ones, and get a template in their place. */
async function checkFoundAsIndexed(draft: Draft, project: Project, { dir }: Bank): Promise<void> {
  const names = (await draft.list(dir)).flatMap(({ name, kind }) => (kind === 'file' ? [name] : []));
  const twin = names.find((name) => (coreRoleOf(name) ?? 'progress') !== 'progress');
  if (twin)
    throw refusal(
      message(
        '{0} has the name of a core file too, so nothing was moved. Merge or rename it and try again.',
        joinPath(dir, twin),
      ),
    );
  if (!holdsBank(baseName(dir), names) && (await configOf(project)).folder !== dir)
    throw refusal(
      message(
        'In that layout the bank would not be found. Add "folder": "{0}" to .memorybank.json and try again.',
        dir || '.',
      ),
    );
}

/** Converts the main bank. Each line arrives as it was, but for the paths of pages that moved. */
export async function planMigration(project: Project, wanted?: NewLayout): Promise<ChangePlan> {
  await refuseIfInterrupted(project);
  const bank = await targetBank(project);
  if (bank.files.length === 0) throw await noBankError(project);
  const to = wanted ?? (bank.layout === 'older-indexed' ? 'indexed' : undefined);
  if (!to) {
    const other = bank.layout === 'indexed' ? 'cline' : 'indexed';
    throw new UserError(
      withRemedy(message('The bank has the {0} layout.', bank.layout), {
        job: 'migrate',
        advice: `"mb migrate --to ${other}" converts it.`,
      }),
    );
  }
  const title = message('Migrate to the {0} layout', to);
  if (to === bank.layout || (to === 'cline' && bank.layout === 'pmb'))
    return { title, changes: [], notes: [message('The bank has that layout already.')] };

  const language = await languageFor(project, bank);
  const draft = new Draft(project.workspace.files);
  await movePages(draft, project, bank, to, LANGUAGES[language]);
  if (to === 'indexed') await checkFoundAsIndexed(draft, project, bank);
  const reread = (): Promise<Bank> =>
    readBank(new Project({ ...project.workspace, files: draft }), bank.dir, [bank.dir]);
  const moved = await reread();
  const routed = (['patterns', 'tech', 'progress'] as const).map((role) => ({
    role,
    path: joinPath(bank.dir, INDEXED_PAGES[role]),
  }));
  const lacking =
    to === 'cline'
      ? moved.missing
      : routed.filter(({ role }) => !moved.files.some((file) => file.core && file.role === role));
  for (const page of await planPages(project, { ...bank, layout: to, missing: lacking }, lacking, language))
    if (!(await draft.kindOf(page.path))) await draft.write(page.path, textAfter(page));
  for (const { path, text } of to === 'indexed'
    ? await missingIndexes(draft, bank.dir, LANGUAGES[language])
    : [])
    await draft.write(path, text);
  if (!(await refreshRules(draft, project, await reread())))
    draft.note(
      withRemedy(message('Rules of your own may still describe the old layout.'), {
        job: 'writeRules',
        advice: '"mb rules" writes ours.',
      }),
    );
  const destinations = destinationsOf(bank, to);
  await mendReferences(draft, project, bank, destinations);
  const { changes, notes } = draft.changes();
  const moves = [...destinations].map(([path, place]): [string, string] => [path, draft.realPath(place)]);
  return { title, notes, changes: withOrigins(changes, moves) };
}
