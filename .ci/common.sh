# What the checks of installs and of Node's versions share. It leaves the caller in an empty folder.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
cd "$scratch"
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true npm_config_update_notifier=false

# The lines of the README's first block of a language that has a text in it.
readme_block() {
  awk -v fence="\`\`\`$1" -v text="$2" '
    $0 == "```" && index(block, text) { printf "%s", block; found = 1; exit }
    $0 == "```" { inside = 0; block = "" }
    inside { block = block $0 "\n" }
    $0 == fence { inside = 1 }
    END { exit !found }' "$checkout/README.md"
}

# Makes a repository of the files as they are now, committed or not, with nothing built or installed.
snapshot() {
  git init --quiet "$1"
  tar -C "$checkout" --exclude=./.git --exclude=./node_modules --exclude=./dist -cf - . | tar -C "$1" -xf -
  commit "$1"
}

commit() {
  git -C "$1" add --all
  git -C "$1" -c user.name=ci -c user.email=ci@example.invalid -c commit.gpgsign=false commit --quiet --message snapshot
}

# Installs a version of Node, and prints the folder of its programs.
fetch_node() {
  micromamba create --quiet --yes --prefix "$scratch/node-$1" --channel conda-forge "nodejs=$1" >&2
  echo "$scratch/node-$1/bin"
}

# Starts a check beside the others, in a folder of its own. `finish` waits for them all.
checks=()
start() {
  local name=$* folder="$scratch/check-${#checks[@]}"
  mkdir "$folder"
  (
    cd "$folder"
    trap 'if (($? == 0)); then echo "Passed: $name"; else cat "$folder.log"; echo "Failed: $name"; fi >&3' EXIT
    "$@"
  ) 3>&1 >"$folder.log" 2>&1 &
  checks+=($!)
}

finish() {
  local check
  for check in "${checks[@]}"; do wait "$check"; done
}
