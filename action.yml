name: forensics
description: Fact-check the line anchors, quotes, figures and claims in a repository's Markdown.

inputs:
  since:
    description: Fail only on what broke since this revision. By default, the base of the pull request.
    default: ${{ github.event.pull_request.base.sha }}
  args:
    description: More arguments for `forensics check`, quoted as in a shell. Nothing in them is expanded.
    default: ""
  python:
    description: A Python 3.11 or later.
    default: python3

runs:
  using: composite
  steps:
    - name: Install forensics
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/forensics"
        "$RUNNER_TEMP/forensics/bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
    - name: Check the documents
      shell: bash
      env:
        SINCE: ${{ inputs.since }}
        ARGS: ${{ inputs.args }}
      run: |
        "$RUNNER_TEMP/forensics/bin/python" -P - <<'PYTHON'
        import os, shlex, sys
        from forensics.cli import main

        since = ["--since", os.environ["SINCE"]] if os.environ["SINCE"] else []
        sys.argv[1:] = ["check", "--format", "github", *since, *shlex.split(os.environ["ARGS"])]
        main()
        PYTHON
