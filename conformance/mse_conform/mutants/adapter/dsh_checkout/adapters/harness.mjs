export { createHarnessBridge } from '../mutants/chosen.mjs';
