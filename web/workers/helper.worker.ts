import { tasks } from '../../src/workers/tasks.ts';
import { serve } from './connection.ts';

serve(tasks);
