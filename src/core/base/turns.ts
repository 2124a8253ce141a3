export type InTurn = <T>(work: () => Promise<T>) => Promise<T>;

/** Each piece of work starts when the one before it has ended, well or not. */
export function takingTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
  };
}
