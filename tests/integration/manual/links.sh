#!/usr/bin/env bash
# links.sh PAGE...: every relative link in these pages leads to a file, and to a heading if it names one.
set -uo pipefail

# The anchors that GitHub gives a page's headings.
anchors() { sed -nE 's/^#+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'; }

broken=0
for page in "$@"; do
  while read -r link; do
    file=${link%%#*} target=$page
    [[ -z $file ]] || target=$(dirname "$page")/$file
    if [[ ! -e $target ]] || { [[ $link == *#* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$target"); }; then
      echo "$page: broken link: $link"
      broken=$((broken + 1))
    fi
  done < <(grep -oP '\]\(\K[^):]+(?=\))' "$page")
done

echo "$broken broken links"
((broken == 0))
