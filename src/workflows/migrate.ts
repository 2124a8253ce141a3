import { message } from '../core/base/message';
import type { NewLayout } from '../core/setup/init/targetBank';
import { planMigration } from '../core/setup/migrate/migrate';
import { carryOut } from './carryOut';
import { read, type FrontEnd } from './frontEnd';

export async function migrate(front: FrontEnd, to?: NewLayout): Promise<void> {
  const plan = await read(front, message('Reading the project…'), (project) => planMigration(project, to));
  await carryOut(front, plan, {
    text: message('Every line moves with its page. Go ahead?'),
    yes: plan.title,
  });
}
