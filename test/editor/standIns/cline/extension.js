// Exports Cline's API under its id, and writes each call to a file.
const fs = require('node:fs');
const path = require('node:path');

exports.activate = () => {
  const receive = (method) => async (text) => {
    fs.writeFileSync(path.join(process.env.TEST_SCRATCH, 'cline.json'), JSON.stringify({ method, text }));
    if (api.failure) throw new Error(api.failure);
  };
  const api = { startNewTask: receive('startNewTask'), sendMessage: receive('sendMessage') };
  return api;
};
