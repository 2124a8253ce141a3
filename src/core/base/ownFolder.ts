/** In a project it holds the stub, the inventory of packs, verdicts and reviews; in the home folder, the launcher too. */
export const OWN_FOLDER = '.memory-bank-keeper';
