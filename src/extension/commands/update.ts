import * as updating from '../../workflows/update';
import { job } from './job';

export const update = job('bank', (editor, target) => updating.update(editor, 'user', target?.bank));
