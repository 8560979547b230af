import { loadAddon } from '../../scripts/native/substitute.ts';

export default ({ addon, name, argument }) => loadAddon(addon)[name](argument);
