import type { Project } from './project';

export interface Head {
  id?: string;
  /** The blob of each regular file. */
  blobs: Map<string, string>;
}

export function headOf(project: Project): Promise<Head> {
  return project.once('head', async () => {
    const [git, { head: id }] = await Promise.all([project.git(), project.repository()]);
    const listing = id ? await git?.run(['ls-tree', '-r', '-z', id]) : undefined;
    const records = (listing?.toString().normalize() ?? '').matchAll(/100\d+ blob (\w+)\t([^\0]+)\0/g);
    return { id, blobs: new Map([...records].map(([, blob = '', path = '']) => [path, blob])) };
  });
}
