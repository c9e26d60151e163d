# The tutorial's commands work, and print each line that it quotes after them.

. "$top_srcdir/testsuite/lib/script.sh"
require nvptx
install_here
export LD_LIBRARY_PATH="$prefix/lib"
cp "$top_srcdir/examples/jacobi.c" .

gcc () { command $CC "$@"; }

quoted=0
while IFS= read -r line <&3; do
  case $line in
    '```'*) block=${line#???}; continue ;;
  esac
  case $block in
    sh) eval "$line" > printed 2>&1 || fail "$line: $(cat printed)" ;;
    output)
      grep -qF -- "$line" printed || fail "no '$line' in: $(cat printed)"
      quoted=$((quoted + 1)) ;;
  esac
done 3< "$top_srcdir/docs/tutorial.md"
[ $quoted -gt 0 ]
