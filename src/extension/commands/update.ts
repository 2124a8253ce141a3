import * as updating from '../../workflows/update';
import { job } from './job';

export const update = job('bank', (editor) => updating.update(editor));
