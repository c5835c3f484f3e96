name: crdsmith
description: Installs crdsmith from a GitHub release, and checks that the repository's Pulumi SDKs are up to date.

inputs:
  version:
    description: The release's tag, such as v0.1.0. By default it is the tag by which the workflow names this action.
    default: ""
  repository:
    description: The repository that has the release, as OWNER/NAME. By default it is this action's repository.
    default: ""
  args:
    description: The arguments to run crdsmith with, separated by spaces. With an empty text, crdsmith is only installed.
    default: regen --check
  working-directory:
    description: The folder to run crdsmith in.
    default: .
  token:
    description: A token that can read the release.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Install crdsmith
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        TAG: ${{ inputs.version || github.action_ref }}
        REPOSITORY: ${{ inputs.repository || github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/packaging/github/install.sh"
    - name: Run crdsmith
      if: inputs.args != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGUMENTS: ${{ inputs.args }}
      run: |
        read -r -a arguments <<< "$ARGUMENTS"
        crdsmith "${arguments[@]}"
