# A GitHub Actions workflow that splits a thorough run over three machines.
on: pull_request
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy: {fail-fast: false, matrix: {shard: [1, 2, 3]}}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: {python-version: "3.12"}
      - run: pip install -r requirements-conform.txt
      - run: mse-conform run --profile thorough --shard ${{ matrix.shard }}/3 --json ${{ matrix.shard }}.json
      - if: always()
        uses: actions/upload-artifact@v7
        with: {name: "shard-${{ matrix.shard }}", path: "${{ matrix.shard }}.json"}
  verdict:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: {python-version: "3.12"}
      - run: pip install -r requirements-conform.txt
      - uses: actions/download-artifact@v8
        with: {path: shards}
      - run: mse-conform merge shards/*/*.json --markdown "$GITHUB_STEP_SUMMARY"
