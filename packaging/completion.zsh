#compdef kernelarium
# `kernelarium complete LINE` prints the words that could end the line, and ":files" if a file's name could.

local entry
local -a whole open
for entry in ${(f)"$(${~words[1]} complete "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"}; do
  case $entry in
  :files) _files ;;
  *=$'\t'*) open+=(${entry/$'\t'/:}) ;;
  *) whole+=(${entry/$'\t'/:}) ;;
  esac
done
_describe kernelarium whole -- open -S ''
(( compstate[nmatches] ))
