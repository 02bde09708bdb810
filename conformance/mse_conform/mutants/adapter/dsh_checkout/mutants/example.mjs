// The example plugin, which the mutants change.
const load = (file) => import(`${process.env.MSE_CONFORM_EXAMPLE}/${file}`);

export const { Bridge } = await load('adapters/harness.mjs');
export const { MseDetails } = await load('adapters/dsh/details.mjs');
export const { handleMseCommand } = await load('src/status.mjs');
export const { textOf } = await load('src/recall.mjs');
export const { SettlementQueue } = await load('src/settlement.mjs');
