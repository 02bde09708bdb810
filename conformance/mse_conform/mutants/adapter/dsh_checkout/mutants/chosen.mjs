// The example's parts, with those replaced that one mutant has. MSE_CONFORM_MUTANT is its module's URL, `#` and its name.
import * as example from './example.mjs';

const [file, name] = process.env.MSE_CONFORM_MUTANT.split('#');
const mutant = (await import(file))[name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())];
const parts = typeof mutant === 'function' ? { Bridge: mutant } : mutant;

export const { Bridge, handleMseCommand, MseDetails } = { ...example, ...parts };
export const createHarnessBridge = parts.createHarnessBridge ?? ((options) => new Bridge(options));
