name: forensics
description: Fact-check the line citations, quotes, figures and claims in a repository's documents.

inputs:
  since:
    description: Fail only on what broke since this revision. By default, the base of the pull request.
    default: ${{ github.event.pull_request.base.sha }}
  args:
    description: More arguments for `forensics check`, quoted as in a shell. Nothing in them is expanded.
    default: ""
  working-directory:
    description: The folder in which to run, such as the `path` given to actions/checkout.
    default: .
  python:
    description: A Python 3.11 or later.
    default: python3

# The checkout is a stranger's. With -I, Python imports nothing from the current folder. With --tracked, a claim
# cannot quote what an earlier step left there, whatever the pull request does to .gitignore.
runs:
  using: composite
  steps:
    - name: Install forensics
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
      run: |
        # Python's own installer for Windows makes no python3.
        if [ "${RUNNER_OS-}" = Windows ] && [ "$PYTHON" = python3 ]; then PYTHON=python; fi
        "$PYTHON" -I -m venv "$RUNNER_TEMP/forensics"
        cd "$RUNNER_TEMP/forensics"
        if [ -d Scripts ]; then bin=Scripts; else bin=bin; fi
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
    - name: Check the documents
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SINCE: ${{ inputs.since }}
        ARGS: ${{ inputs.args }}
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
      run: |
        # GitHub's trial merge may rest on a later base than the event names, and what broke in between is not ours.
        if [ "$SINCE" = "$BASE_SHA" ] && merged=$(git rev-parse --quiet --verify 'HEAD^2') && [ "$merged" = "$HEAD_SHA" ]; then
          SINCE=$(git rev-parse 'HEAD^1')
        fi
        if [ -d "$RUNNER_TEMP/forensics/Scripts" ]; then bin=Scripts; else bin=bin; fi
        "$RUNNER_TEMP/forensics/$bin/python" -I - <<'PYTHON'
        import os, shlex, sys
        from forensics.cli import main

        # Windows drops a variable that is empty.
        since, args = (os.environ.get(name, "") for name in ("SINCE", "ARGS"))
        sys.argv[1:] = ["check", "--tracked", "--format", "github", *["--since", since] * bool(since), *shlex.split(args)]
        main()
        PYTHON
