// Values that JSON cannot hold, on their way through the driver protocol. The counterpart of wire.py.
const NOT_JSON = '$notJson';
const DEEPEST = 48;

export function toWire(value, parents = [], key = '') {
  if (value === undefined || value === null) return null;
  if (typeof value === 'number') return Number.isFinite(value) ? value : { [NOT_JSON]: String(value) };
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (parents.includes(value) || parents.length > DEEPEST) return { [NOT_JSON]: 'a cycle, or nesting too deep to send' };
  const inside = [...parents, value];
  if (Array.isArray(value)) return Array.from(value, (item) => toWire(item, inside));
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (kind === 'Promise') value.catch(() => {}); // Nobody awaits it, and its rejection must not end the process.
  if (kind !== 'Object') return { [NOT_JSON]: kind };
  // An undefined field is an absent one, but an undefined metric is neither a number nor null.
  const entries = Object.entries(value).filter(([, item]) => item !== undefined || key === 'metrics');
  const send = (item, name) => (item === undefined ? { [NOT_JSON]: 'undefined' } : toWire(item, inside, name));
  return Object.fromEntries(entries.map(([name, item]) => [name, send(item, name)]));
}

export function fromWire(value) {
  if (Array.isArray(value)) return value.map(fromWire);
  if (!value || typeof value !== 'object') return value;
  if (NOT_JSON in value) return Number(value[NOT_JSON]);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, fromWire(item)]));
}
