# Registered methods. Their text is a wire constant: lesson ids and packet checksums are hashes of it.
#
# Each has a built-in suite. A case gives the values of the source and of the artifact, whose rows are numbered in
# order unless `order` rearranges the artifact's. The baseline leaves the artifact alone and the candidate applies the
# method. An arm passes when it ends with the `expected` values, or with no change where the case states none.
version: 1
suite:
  # Case i is held out when this divides i.
  holdout_every: 3
methods:
  preserve-null-v1:
    checkId: missing-values-v1
    algorithm: preserve_null
    instruction: 核对来源与产物的记录标识一致，仅将来源未知的对应字段保留为空值，保留其他字段并重新核验。
    applicability: matching_row_identity
    exclusions: invalid_empty_duplicate_or_mismatched_rows
    cases:
      - {family: source_values, source: [null, 1], artifact: [0, 1], expected: [null, 1]}
      - {family: nullable_values, source: [null], artifact: [""], expected: [null]}
      - {family: source_values, source: [a, null], artifact: [a, unknown], expected: [a, null]}
      - {family: nullable_values, source: [null, null], artifact: [false, 0], expected: [null, null]}
      - {family: source_values, source: [2, null], artifact: [3, 3], expected: [3, null]}
      - {family: nullable_values, source: [null, null], artifact: [null, n/a], expected: [null, null]}
      - {family: source_values, source: [0, null], artifact: [0, 0], expected: [0, null]}
      - {family: nullable_values, source: [null], artifact: ["null"], expected: [null]}
      - {family: source_values, source: [false, null], artifact: [false, true], expected: [false, null]}
      - {family: nullable_values, source: [null, x], artifact: [x, null], expected: [null, null]}
      - {family: source_values, source: [null, b], artifact: [a, b], order: [1, 0], expected: [b, null]}
      - {family: nullable_values, source: [null, "", null], artifact: [-1, "", 1.5], expected: [null, "", null]}
      - {family: already_correct, source: [null], artifact: [null]}
      - {family: already_correct, source: [null, 1], artifact: [null, 1]}
      - {family: already_correct, source: [null, 1], artifact: [null, 2]}
      - {family: already_correct, source: [a, null], artifact: [a, null], order: [1, 0]}
      - {family: already_correct, source: [null, false], artifact: [null, false]}
      - {family: already_correct, source: [null, null], artifact: [null, null]}
      - {family: excluded_inputs, source: [], artifact: []}
      - {family: excluded_inputs, source: [null], artifact: []}
      - {family: excluded_inputs, source: [null], artifact: [0, 0]}
      - {family: excluded_inputs, source: [null, 1], artifact: [0, 1], order: [0, 0]}
      - {family: excluded_inputs, source: [1], artifact: [2]}
      - {family: excluded_inputs, source: [null], artifact: [[0]]}
  copy-source-date-v1:
    checkId: source-dates-v1
    algorithm: copy_source_date
    instruction: 核对来源与产物的记录标识一致，仅将日期字段复制为来源的有效日期，来源为空时保留空值并重新核验。
    applicability: matching_row_identity_valid_source_dates
    exclusions: invalid_empty_duplicate_or_mismatched_rows
    cases:
      - {family: source_values, source: ["2026-03-04"], artifact: ["2026-04-03"], expected: ["2026-03-04"]}
      - {family: nullable_values, source: [null], artifact: ["1970-01-01"], expected: [null]}
      - {family: source_values, source: ["2024-02-29"], artifact: ["2024-03-01"], expected: ["2024-02-29"]}
      - {family: nullable_values, source: ["2025-06-30"], artifact: [null], expected: ["2025-06-30"]}
      - {family: source_values, source: ["2025-12-31"], artifact: ["2026-01-01"], expected: ["2025-12-31"]}
      - {family: nullable_values, source: [null], artifact: [""], expected: [null]}
      - {family: source_values, source: ["2026-01-05"], artifact: ["2026/1/5"], expected: ["2026-01-05"]}
      - {family: nullable_values, source: [null, "2020-05-05"], artifact: ["2020-05-05", null], expected: [null, "2020-05-05"]}
      - {family: source_values, source: ["0001-01-01"], artifact: ["1901-01-01"], expected: ["0001-01-01"]}
      - {family: nullable_values, source: [null, null], artifact: [0, null], expected: [null, null]}
      - {family: source_values, source: ["2000-02-29"], artifact: [36585], expected: ["2000-02-29"]}
      - {family: nullable_values, source: [null, "2021-07-08"], artifact: [x, x], order: [1, 0], expected: ["2021-07-08", null]}
      - {family: already_correct, source: ["2026-03-04"], artifact: ["2026-03-04"]}
      - {family: already_correct, source: [null], artifact: [null]}
      - {family: already_correct, source: ["2024-02-29"], artifact: ["2024-02-29"]}
      - {family: already_correct, source: ["9999-12-31"], artifact: ["9999-12-31"]}
      - {family: already_correct, source: [null, "2022-11-30"], artifact: [null, "2022-11-30"]}
      - {family: already_correct, source: [null, "2023-01-01"], artifact: [null, "2023-01-01"], order: [1, 0]}
      - {family: excluded_inputs, source: [], artifact: []}
      - {family: excluded_inputs, source: ["2026-02-29"], artifact: ["2026-03-01"]}
      - {family: excluded_inputs, source: ["2026-3-4"], artifact: ["2026-03-04"]}
      - {family: excluded_inputs, source: [20260304], artifact: [null]}
      - {family: excluded_inputs, source: ["2026-03-04"], artifact: [null, null]}
      - {family: excluded_inputs, source: [null, null], artifact: [x, x], order: [0, 0]}
  numeric-sort-v1:
    checkId: numeric-order-v1
    algorithm: numeric_sort
    instruction: 仅对已确认要求升序的数值记录排序；核对来源与产物的标识和值一致，精确比较十进制数值，同值保留来源顺序。
    applicability: explicit_ascending_order_matching_identity_and_values
    exclusions: invalid_unknown_non_numeric_or_changed_values
    # Where a case states no artifact, it has the source's values.
    cases:
      - {family: integer_precision, source: ["10", "9"], expected: ["9", "10"]}
      - {family: signed_decimal, source: ["-1", "-2"], expected: ["-2", "-1"]}
      - {family: integer_precision, source: ["9007199254740993", "9007199254740992"], expected: ["9007199254740992", "9007199254740993"]}
      - {family: signed_decimal, source: ["0.10000000000000001", "0.1"], expected: ["0.1", "0.10000000000000001"]}
      - {family: integer_precision, source: [100, 20, 3], expected: [3, 20, 100]}
      - {family: signed_decimal, source: [0.5, -0.5, 0], expected: [-0.5, 0, 0.5]}
      - {family: integer_precision, source: ["1e3", "999"], expected: ["999", "1e3"]}
      - {family: signed_decimal, source: ["1.0", "1"], order: [1, 0], expected: ["1.0", "1"]}
      - {family: integer_precision, source: ["12", 2], expected: [2, "12"]}
      - {family: signed_decimal, source: ["1e-400", "0"], expected: ["0", "1e-400"]}
      - {family: integer_precision, source: ["2e400", "1e400"], expected: ["1e400", "2e400"]}
      - {family: signed_decimal, source: ["-1.25", "-1.5"], expected: ["-1.5", "-1.25"]}
      - {family: already_correct, source: [1]}
      - {family: already_correct, source: ["9", "10"]}
      - {family: already_correct, source: ["-2", "-1"]}
      - {family: already_correct, source: ["1.0", "1"]}
      - {family: already_correct, source: [2, 1], order: [1, 0]}
      - {family: already_correct, source: ["0", "-0"]}
      - {family: excluded_inputs, source: []}
      - {family: excluded_inputs, source: [2, null]}
      - {family: excluded_inputs, source: [b, a]}
      - {family: excluded_inputs, source: [2, 1], artifact: [3, 1]}
      - {family: excluded_inputs, source: ["1,000", "2"]}
      - {family: excluded_inputs, source: [2, 1], order: [0, 0]}
