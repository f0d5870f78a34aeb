#!/bin/bash
# Puts Claude Code into the given folder, from its makers' npm package, unless sessions would find
# one already. The version is the one that the tests run.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$1

# Started by root, sessions run as other accounts, so root's own copy does not count.
sessions_find_claude() {
    if ((EUID == 0)); then
        setpriv --reuid nobody --regid nogroup --clear-groups \
            env -i --chdir / bash --login -c 'command -v claude' >/dev/null 2>&1
    else
        env -i HOME="$HOME" bash --login -c 'command -v claude' >/dev/null 2>&1 </dev/null
    fi
}

if sessions_find_claude; then exit 0; fi

package=@anthropic-ai/claude-code-linux-$(node -p process.arch)
version=$(node -p 'require("./tests/package.json").devDependencies["@anthropic-ai/claude-code"]')
download=$folder/../claude-$version
if [[ ! -x $download/node_modules/$package/claude ]]; then
    echo "Installing Claude Code $version from npm ($package)"
    mkdir -p "$download"
    npm install --prefix "$download" --no-save --ignore-scripts --no-audit --no-fund \
        "$package@$version"
fi
mkdir -p "$folder"
if [[ ! $download/node_modules/$package/claude -ef $folder/claude ]]; then
    ln -f "$download/node_modules/$package/claude" "$folder/claude"
fi
