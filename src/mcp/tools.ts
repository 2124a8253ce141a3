import path from 'node:path';
import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import texts from '../../templates/mcp.json';
import { hasPages } from '../core/agents/pages/pages';
import { noBankError } from '../core/bank/absence';
import { findBanks } from '../core/bank/discovery';
import { inEnglish } from '../core/base/message';
import { isInside, joinPath } from '../core/base/paths';
import { listSection } from '../core/base/quoting/fencing';
import { withoutSecrets } from '../core/base/secrets/mask';
import { takingTurns } from '../core/base/turns';
import { checkProject } from '../core/check/check';
import type { Project } from '../core/project/project';
import { contextOf } from '../core/recall/context/context';
import { SectionIndex } from '../core/recall/query/query';
import { show } from '../core/recall/show/show';
import { faultsOf, feedbackOn } from '../core/session/feedback';
import { ENTRY_KINDS, planEntry, type NewEntry } from '../core/upkeep/addEntry/addEntry';
import { updateBrief } from '../core/upkeep/update/brief';
import { reopenProject, projectPathOf } from '../node/project';
import { applyPlan } from '../node/writing/writer';
import { projectNamed, refuseDoubtfulBank, type NamedProject } from './namedProject';
import { findingsSection, hitsSection, ROOM, verificationOf } from './reportText';
import { nextBatch, recordAnswer, VERDICTS } from './verify';

export interface ServerOptions {
  root: string;
  readOnly?: boolean;
  /** Each call must name its project. */
  anyProject?: boolean;
}

const about = texts.arguments;

const answerOf = (text: string): CallToolResult => ({
  content: [{ type: 'text', text: withoutSecrets(text) }],
});

export function registerTools(server: McpServer, { root: home, readOnly, anyProject }: ServerOptions): void {
  /** Each call sees the project as it is then. What `run` throws becomes an error for the model. */
  function tool<Shape extends z.ZodRawShape>(
    name:
      'context' | 'search' | 'show' | 'check' | 'update_brief' | 'verify_batch' | 'verify_record' | 'record',
    shape: Shape,
    run: (input: z.infer<z.ZodObject<Shape>>, project: Project, named: NamedProject) => Promise<string>,
  ): void {
    const project = z.string().describe(about.project);
    const fields: z.ZodRawShape = anyProject ? { ...shape, project } : shape;
    // A `project` that was not asked for must be seen, or the answer would pass for that project's.
    const inputSchema = z.looseObject(fields).meta({ additionalProperties: undefined });
    const annotations = {
      readOnlyHint: name !== 'record' && name !== 'verify_record',
      destructiveHint: false,
      idempotentHint: true,
      openWorldHint: false,
    };
    server.registerTool(name, { description: texts[name], inputSchema, annotations }, async (input) => {
      try {
        const named = await projectNamed(input.project, anyProject ? undefined : home);
        return answerOf(await run(z.object(shape).parse(input), reopenProject(named.root), named));
      } catch (error) {
        return { ...answerOf(error instanceof Error ? error.message : String(error)), isError: true };
      }
    });
  }

  tool(
    'context',
    {
      task: z.string().optional().describe(about.task),
      path: z.string().optional().describe(about.path),
      budget: z.number().int().min(300).max(60_000).optional().describe(about.budget),
    },
    ({ task, path: target, budget }, project, { root, folder }) =>
      contextOf(project, {
        task,
        budget,
        cwd: folder,
        for: target && path.isAbsolute(target) ? projectPathOf(root, target) : target,
      }),
  );

  tool(
    'search',
    {
      query: z.string().min(1).max(500).describe(about.query),
      limit: z.number().int().min(1).max(50).default(10).describe(about.limit),
    },
    async ({ query, limit }, project, { folder }) => {
      const report = await checkProject(project, folder);
      const banks = report.banks.filter(({ dir }) => isInside(folder, dir));
      if (banks.length === 0) throw await noBankError(project);
      return hitsSection(new SectionIndex(banks, report).search(query, limit)) ?? 'No section matches.';
    },
  );

  tool(
    'show',
    {
      address: z.string().min(1).max(1000).describe(about.address),
      from: z.number().int().min(1).optional().describe(about.fromLine),
    },
    ({ address, from }, project, { root, folder }) =>
      show(project, path.isAbsolute(address) ? projectPathOf(root, address) : address, {
        cwd: folder,
        limit: ROOM,
        from,
      }),
  );

  tool('check', {}, async (_input, project, { folder }) => {
    const report = await checkProject(project, folder);
    if (!hasPages(report)) throw await noBankError(project);
    const [list = 'No problems found.'] = findingsSection(report.findings);
    const unchecked = listSection('Not checked', report.notices.map(inEnglish), 1000);
    return [list, ...unchecked, verificationOf(report)].join('\n\n');
  });

  tool(
    'update_brief',
    { from: z.string().optional().describe(about.from) },
    ({ from }, project, { folder }) => updateBrief(project, { pace: 'mcp', from, folder }),
  );

  // A model often makes several calls at once, and each must see what the one before has recorded.
  const inTurn = takingTurns();
  tool(
    'verify_batch',
    {
      pages: z.array(z.string()).optional().describe(about.pages),
      since: z.string().optional().describe(about.since),
    },
    (wanted, _project, named) => inTurn(() => nextBatch(named, wanted, readOnly ? 'readOnly' : 'mcp')),
  );

  if (readOnly) return;
  tool('verify_record', { verdicts: VERDICTS }, ({ verdicts }, _project, named) =>
    inTurn(() => recordAnswer(named, verdicts)),
  );
  tool(
    'record',
    {
      text: z.string().describe(about.text),
      kind: z.enum(ENTRY_KINDS).optional().describe(about.kind),
      file: z.string().optional().describe(about.file),
      section: z.string().max(200).optional().describe(about.section),
    },
    (entry, _project, named) => inTurn(() => record(named, entry)),
  );
}

async function record({ root, folder }: NamedProject, entry: NewEntry): Promise<string> {
  const before = reopenProject(root);
  const inFolder = entry.file && joinPath(folder, entry.file);
  const file = inFolder && (await before.workspace.files.kindOf(inFolder)) ? inFolder : entry.file;
  const plan = await planEntry(before, { ...entry, file, near: folder });
  if (!isInside(folder, plan.file)) throw new Error(`${plan.file} is not in the memory bank of ${folder}.`);
  if (plan.file !== file) refuseDoubtfulBank({ root, folder }, await findBanks(before));
  if (plan.changes.length === 0) return plan.notes.map(inEnglish).join(' ');
  const known = faultsOf(await checkProject(before));
  await applyPlan(root, plan);
  const faults = [...faultsOf(await checkProject(reopenProject(root)))];
  const feedback = feedbackOn(faults.flatMap(([key, finding]) => (known.has(key) ? [] : [finding])));
  return [`Recorded in ${plan.file}, under "${plan.section}".`, ...(feedback ? [feedback] : [])].join('\n\n');
}
