# Copy this to .github/workflows/commguard.yaml. Findings then show on the lines of a pull request.
name: commguard
on: [push, pull_request]

permissions:
  contents: read
  actions: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install commguard
        # A repository variable that holds the URL of your commguard wheel.
        run: pipx install "${{ vars.COMMGUARD_WHEEL }}"
      - name: Check the launch files
        run: commguard check --format sarif --output commguard.sarif .
      - name: Upload the findings
        if: ${{ !cancelled() && hashFiles('commguard.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: commguard.sarif
          category: commguard
