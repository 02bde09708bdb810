export { MseDetails } from '../../mutants/chosen.mjs';
