// The example's parts, with those replaced that the mutant named by MSE_CONFORM_MUTANT has.
import * as example from './example.mjs';
import * as gaps from './gaps.mjs';
import * as others from './others.mjs';
import * as reports from './reports.mjs';
import * as rest from './rest.mjs';

const name = process.env.MSE_CONFORM_MUTANT.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
const mutant = { ...gaps, ...others, ...reports, ...rest }[name];
const parts = typeof mutant === 'function' ? { Bridge: mutant } : mutant;

export const { Bridge, handleMseCommand, MseDetails } = { ...example, ...parts };
export const createHarnessBridge = parts.createHarnessBridge ?? ((options) => new Bridge(options));
