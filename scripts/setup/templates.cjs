// For running the source without a build: templates are imported as text, as the bundler does it.
const fs = require('node:fs');

for (const extension of ['.md', '.txt']) {
  require.extensions[extension] = (module, file) => {
    module.exports = fs.readFileSync(file, 'utf8');
  };
}
