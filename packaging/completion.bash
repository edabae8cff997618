# shellcheck shell=bash
# `kernelarium complete LINE` prints the words that could end the line, and ":files" if a file's name could.

_kernelarium() {
  local line=${COMP_LINE:0:COMP_POINT} typed=$2 word
  local whole=${line##* } # Bash breaks words at "=", and replaces only the last part.
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    if [[ $word == :files ]]; then
      compopt -o filenames
      mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$typed")
    else
      COMPREPLY+=("${word:${#whole}-${#typed}}")
      [[ $word != *= ]] || compopt -o nospace
    fi
  done < <("${1/#\~/$HOME}" complete "$line" 2>/dev/null)
}

complete -F _kernelarium kernelarium
