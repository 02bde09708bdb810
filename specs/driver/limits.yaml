version: 1
limits:
  protocol_version: {value: 1, unit: version, meaning: The version of the driver protocol that hello offers.}
  start_time_ms: {value: 1800000000000, unit: epoch ms, meaning: The virtual time at which every case starts.}
  patience_ms: {value: 60000, unit: virtual ms, meaning: How long the kit waits for the answer to an event.}
  frames_per_case_max: {value: 200000, unit: frames, meaning: A subject that needs more in one case never comes to rest.}
  frames_per_batch_max: {value: 1000, unit: lines, meaning: The most lines before an idle barrier.}
  frame_bytes_max: {value: 8388608, unit: bytes, meaning: The longest line that a subject may write.}
  frame_nesting_max: {value: 64, unit: levels, meaning: The deepest nesting of a frame.}
