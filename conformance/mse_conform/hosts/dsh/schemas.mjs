// Stands in for @deepseek-ai/schemastery in a checkout that has not installed it. It fills in defaults, and refuses nothing.
function schemaOf({ fields, parts, fallback } = {}) {
  const fill = (given) => {
    const value = given ?? fallback;
    if (parts) return Object.assign({}, ...parts.map((part) => part(value)));
    const filled = Object.entries(fields ?? {}).map(([name, field]) => [name, field(value?.[name])]);
    return fields ? { ...value, ...Object.fromEntries(filled.filter(([, each]) => each !== undefined)) } : value;
  };
  const members = {
    '~standard': { validate: (given) => ({ value: fill(given) }) },
    default: (value) => schemaOf({ fields, parts, fallback: value }),
    then: undefined,
  };
  const schema = new Proxy(fill, { get: (_, name) => (name in members ? members[name] : () => schema) });
  return schema;
}

const KINDS = {
  object: (fields) => schemaOf({ fields }),
  intersect: (parts) => schemaOf({ parts }),
  array: () => schemaOf({ fallback: [] }),
  dict: () => schemaOf({ fallback: {} }),
};

export default new Proxy(KINDS, { get: (_, name) => KINDS[name] ?? (() => schemaOf()) });
