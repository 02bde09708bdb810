name: conformance

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  conformance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install -r requirements-conform.txt
      - run: mse-conform run --profile default --jobs 2 --markdown "$GITHUB_STEP_SUMMARY" --html .mse-conform/report.html
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: conformance
          path: .mse-conform
          include-hidden-files: true
