// Preloaded, to report the most memory that the process held, in KB.
process.on('exit', () => process.stderr.write(`\n${process.resourceUsage().maxRSS}`));
