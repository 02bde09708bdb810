// Freezes `Date` at MSE_NOW_MS, so that an unedited JavaScript core obeys the kit's clock: node --require clock.cjs
'use strict'

const now = Number(process.env.MSE_NOW_MS)

if (process.env.MSE_NOW_MS && Number.isFinite(now)) {
  const RealDate = Date
  RealDate.now = () => now
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, values, child) => Reflect.construct(target, values.length ? values : [now], child),
    apply: () => new RealDate(now).toString(),
  })
  RealDate.prototype.constructor = Date
}
