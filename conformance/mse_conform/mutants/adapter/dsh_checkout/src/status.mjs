export { handleMseCommand } from '../mutants/chosen.mjs';
