// A loader hook. An adapter imports artifactHash from its host's SDK, which need not be installed to judge it.
const SDK = /^@jcs130\/dsh-harness2(\/runtime)?$/;

export async function resolve(specifier, context, next) {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (!SDK.test(specifier)) throw error;
    return next(new URL('./sdk.mjs', import.meta.url).href, context);
  }
}
