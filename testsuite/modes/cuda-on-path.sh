# The object is the same whether or not CUDA's programs are on PATH.

. "$top_srcdir/testsuite/lib/script.sh"
require ptxas

cuda=$(dirname "$(command -v ptxas)")
without=$(echo "$PATH" | tr : '\n' | grep -vxF "$cuda" | paste -sd:)
PATH=$without command -v $CC > /dev/null || exit 77

$CC $ACC -O2 -frandom-seed=1 -c "$srcdir/support/scale.c" -o with.o
env PATH="$without" \
  $CC $ACC -O2 -frandom-seed=1 -c "$srcdir/support/scale.c" -o without.o
cmp with.o without.o
env PATH="$without" $CC $ACC "$srcdir/support/main.c" without.o -lm -o program
run_everywhere program

# SPDX-License-Identifier: GPL-3.0-or-later
