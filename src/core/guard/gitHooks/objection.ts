/** What a git hook has to say. It is printed in a terminal, and so is not translated. */
export interface Objection {
  blocks: boolean;
  text: string;
}

export const blocking = (text: string): Objection => ({ blocks: true, text });

export const warning = (text: string): Objection => ({ blocks: false, text });

export const unsearched = (path: string): Objection => warning(`${path} could not be searched for secrets.`);
