/** The files, objects and lists that were made for parts: a path, then keys. Only these go when emptied. */
export type Created = string[][];

export const wasCreated = (created: Created, ...place: string[]): boolean =>
  created.some((each) => each.join() === place.join());

export function noteCreated(created: Created, ...place: string[]): void {
  if (!wasCreated(created, ...place)) created.push(place);
}
