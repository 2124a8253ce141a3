// Text that goes from one file to another keeps its protection: in git, and from other users of the machine.
import path from 'node:path';
import { message, type Message } from '../../../core/base/message';
import { isWithin, pathFrom, realPathOf, realRootOf } from '../../files/boundary';
import { placeOf } from '../../files/standIns';
import { standingsByIgnoreFiles, standingsOf, type Standing, type Standings } from './inGit';
import { gainsReaders, type Access } from './readers';

/** Text on its way, between real paths. */
export interface Transfer {
  source: string;
  destination: string;
  /** What the destination has, or will get. */
  access?: Access;
}

interface End extends Standing {
  name: string;
}

const isShared = ({ ignoredBy, isHeldBack }: End): boolean => !ignoredBy && !isHeldBack;

function leakInGit(from: End, to: End): Message | undefined {
  if (!isShared(to)) return undefined;
  if (from.ignoredBy)
    return message(
      'Git ignores {0} ({2}) but not {1}, so text that moves there could be committed. Have git ignore {1} too, and try again.',
      from.name,
      to.name,
      from.ignoredBy,
    );
  if (from.isHeldBack)
    return message(
      'Git passes over changes to {0} but not to {1}, so text that moves there could be committed. Have git ignore {1}, and try again.',
      from.name,
      to.name,
    );
  if (from.repository !== to.repository)
    return message(
      '{0} and {1} are in different repositories, so no text is moved between them. Keep both in one, and try again.',
      from.name,
      to.name,
    );
  if (from.filter && from.filter !== to.filter)
    return message(
      'Git stores {0} through the filter "{2}" but not {1}, so text that moves there could be committed unencrypted. Give {1} that filter in .gitattributes, and try again.',
      from.name,
      to.name,
      from.filter,
    );
  return undefined;
}

function lossInGit(from: End, to: End): Message | undefined {
  if (!isShared(from) || isShared(to)) return undefined;
  return to.ignoredBy
    ? message(
        'Git ignores {1} ({2}) but not {0}, so text that moves there would drop out of the repository. Change that rule, and try again.',
        from.name,
        to.name,
        to.ignoredBy,
      )
    : message(
        'Git passes over changes to {1}, so text that moves there from {0} would drop out of the repository. Clear its skip-worktree or assume-unchanged mark with "git update-index", and try again.',
        from.name,
        to.name,
      );
}

function leakOnDisk({ source, destination, access }: Transfer, from: End, to: End): Message | undefined {
  return access && gainsReaders(source, destination, access)
    ? message(
        'More users can read {1} than {0}, so no text is moved there. Give it the same permissions and group, and try again.',
        from.name,
        to.name,
      )
    : undefined;
}

const filesOf = (transfers: Transfer[]): string[] =>
  transfers.flatMap(({ source, destination }) => [source, destination]);

function endsOf(realRoot: string, standings: Standings): (file: string) => End {
  const byFile = new Map(standings);
  return (file) => ({ repository: '', ...byFile.get(file), name: pathFrom(realRoot, file) });
}

/** Why these moves must not be made, if they must not: private text would be shared, or shared text private. */
export async function objectionTo(realRoot: string, moves: Transfer[]): Promise<Message | undefined> {
  const standings = await standingsOf(realRoot, filesOf(moves));
  if (!standings)
    return message(
      'Git cannot tell which files it ignores or encrypts, so no text is moved. Make "git status" work here, and try again.',
    );
  const endOf = endsOf(realRoot, standings);
  const [first, ...others] = moves.flatMap((move) => {
    const [from, to] = [endOf(move.source), endOf(move.destination)];
    return leakInGit(from, to) ?? lossInGit(from, to) ?? leakOnDisk(move, from, to) ?? [];
  });
  return first && others.length > 0
    ? message('{0} {1}', first, message('Other moves that are refused too: {0}.', others.length))
    : first;
}

/** As `Workspace.tooPrivateFor`. */
export async function tooPrivateFor(root: string, pages: string[], files: string[]): Promise<string[]> {
  const realRoot = realRootOf(root);
  const realOf = (name: string): string => realPathOf(placeOf(realRoot, name) ?? path.join(realRoot, name));
  const access = {
    mode: 0o666 & ~process.umask(),
    uid: process.getuid?.() ?? 0,
    gid: process.getgid?.() ?? 0,
  };
  const quotes = pages
    .flatMap((page) =>
      files.map((name) => ({ name, source: realOf(name), destination: realOf(page), access })),
    )
    .filter(({ source, destination }) => isWithin(realRoot, source) && isWithin(realRoot, destination));
  const standings =
    (await standingsOf(realRoot, filesOf(quotes))) ??
    (await standingsByIgnoreFiles(realRoot, filesOf(quotes)));
  const endOf = endsOf(realRoot, standings);
  return quotes.flatMap((quote) => {
    const [from, to] = [endOf(quote.source), endOf(quote.destination)];
    return (leakInGit(from, to) ?? leakOnDisk(quote, from, to)) ? [quote.name] : [];
  });
}
