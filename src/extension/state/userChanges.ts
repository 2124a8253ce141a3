import { Disposable, window, workspace, type Uri } from 'vscode';
import { Authorship } from './authorship';
import type { Projects } from './projects';
import type { Author, Recorder } from './recorder';

/** Tells the loss guard what is saved, deleted and renamed in this window. */
export function followUserChanges(projects: Projects): Disposable {
  const authorship = new Authorship();
  const guarded = (uris: readonly Uri[]): { recorder: Recorder; path: string }[] =>
    projects.all.flatMap((project) =>
      uris.flatMap((uri) => {
        const path = project.pathOf(uri);
        return path && project.recorder.guards(path) ? [{ recorder: project.recorder, path }] : [];
      }),
    );
  const before = (event: { waitUntil(done: Thenable<unknown>): void }, uris: readonly Uri[]): void => {
    const snapshots = guarded(uris).map(({ recorder, path }) => recorder.userWillChange(path));
    if (snapshots.length > 0) event.waitUntil(Promise.all(snapshots));
  };
  const after = (uris: readonly Uri[], author: Author = { byUser: true }): void => {
    for (const { recorder, path } of guarded(uris)) recorder.userChanged(path, author);
  };
  const bothEnds = (moves: readonly { oldUri: Uri; newUri: Uri }[]): Uri[] =>
    moves.flatMap(({ oldUri, newUri }) => [oldUri, newUri]);

  return Disposable.from(
    authorship,
    workspace.onWillSaveTextDocument((event) => before(event, [event.document.uri])),
    workspace.onDidSaveTextDocument((document) => {
      const start = authorship.startOfSavedEdit(document);
      after([document.uri], { byUser: !start, start });
    }),
    workspace.onWillDeleteFiles((event) => before(event, event.files)),
    // An extension's deletion looks like one in Explorer, but the user cannot have made it while they were away.
    workspace.onDidDeleteFiles(({ files }) => after(files, { byUser: window.state.active })),
    workspace.onWillRenameFiles((event) => before(event, bothEnds(event.files))),
    workspace.onDidRenameFiles(({ files }) => after(bothEnds(files))),
  );
}
