name: hook2wave audit
description: >-
  Comments on a pull request with what it does to each Argo CD app, and fails on a new danger or
  finding. It needs hook2wave and Helm on PATH, and a checkout with "fetch-depth: 2".
inputs:
  arguments:
    description: The paths of the fleet and any flags of "hook2wave audit", one to a line.
    required: true
  base:
    description: The revision to compare with. By default, the branch that the pull request is for.
    default: ""
  token:
    description: One that may write to pull requests. If it is empty, only the job's summary is written.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    # This step renders what the pull request holds, so it gets no token.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/audit.sh"'
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        BASE: ${{ inputs.base }}
    # A fork's token may not comment.
    - if: >-
        !cancelled() && inputs.token && github.event.pull_request &&
        !github.event.pull_request.head.repo.fork
      shell: bash
      run: '"$GITHUB_ACTION_PATH/comment.sh"'
      env:
        GH_TOKEN: ${{ inputs.token }}
        NUMBER: ${{ github.event.pull_request.number }}
