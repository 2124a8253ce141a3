#!/usr/bin/env node
import { loadBundle } from '../node/bundles';

// An agent waits for every hook and takes exit code 2 as "block", so hooks bypass the argument parser.
loadBundle(process.argv[2] === 'hook' ? 'hook' : 'commands');
