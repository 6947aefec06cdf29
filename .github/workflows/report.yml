# Checks every change, shows which reported numbers a pull request moves, and publishes main to Pages.
name: report

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # This job needs no MovieLens, so it runs whether or not GroupLens is up.
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # a pull request is checked out as a merge, whose first parent is its base
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      - run: make environment
      - name: Show which numbers moved
        if: github.event_name == 'pull_request'
        # Status 1 only says that some did.
        run: .venv/bin/recgraph diff HEAD^ --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
      - name: Lint and test
        run: bash .ci/run

  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    env:
      RECGRAPH_DATA: ${{ github.workspace }}/out/data
      PUBLISH: ${{ github.event_name != 'pull_request' && github.ref == 'refs/heads/main' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/cache@v6
        with:
          path: ${{ env.RECGRAPH_DATA }}
          key: movielens-${{ hashFiles('recgraph.toml') }}
      - name: Check that the committed numbers follow from the data and the code
        run: make check
      - name: Run the tests that need the log, which the check has downloaded
        run: .venv/bin/python -m pytest -m real_data

      - uses: actions/configure-pages@v6
        id: pages
        if: env.PUBLISH == 'true'
      - name: Build the site, with its address in the preview tags
        if: env.PUBLISH == 'true'
        env:
          URL: ${{ steps.pages.outputs.base_url }}
        run: |
          .venv/bin/python build.py --url "$URL"
          mkdir -p out/site
          cp -R report figures out/site
          echo '<!doctype html><meta http-equiv="refresh" content="0; url=report/"><a href="report/">The article</a>' > out/site/index.html
      - uses: actions/upload-pages-artifact@v5
        if: env.PUBLISH == 'true'
        with:
          path: out/site

  publish:
    needs: [test, check]
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
