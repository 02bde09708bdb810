# How shared keys are weighed, and the gates that a lesson must pass to be recalled.
version: 1
keys:
  words_max: 24  # distinct words read from one text
  bigrams_max: 32
# The least that a lesson must say: semantic keys, and keys counting bigrams.
specificity:
  correction: {semantic: 1, all: 2}
  method: {semantic: 2, all: 2}
weights: {strong: 2, weak: 1, bigram: 1}
gates:
  keys_min: 2  # this many shared keys, or
  bigrams_min: 2  # this many shared bigrams
  weight_min: 4
  query_coverage_min: 0.45
  lesson_coverage_min: 0.2
# Formats that stand in for each other, besides the protocol's own in terms.yaml. Each is a word or a group's name.
format_families:
  data: [json, jsonl, yaml, xml, toml, csv, tsv, excel, parquet, avro, protobuf, ini, sqlite, geojson]
  document: [pdf, docx, markdown, latex, html, rtf, epub, odt, txt, asciidoc]
  picture: [png, jpeg, gif, webp, svg, tiff, bmp, heic, avif, psd]
  video: [mp4, mov, mkv, avi, webm, gif]
  sound: [mp3, wav, flac, aac, ogg, m4a]
# Words that name a format only in Chinese text.
formats_in_chinese: {word: docx}
