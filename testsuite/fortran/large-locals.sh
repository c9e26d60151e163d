# Large local arrays need no larger stack, in any thread and at any level.

. "$top_srcdir/testsuite/lib/script.sh"
ulimit -s 8192
for options in '-O0 -g' '-O3 -g -fopenmp'; do
  $FC $ACC $options -fchecking "$srcdir/support/large-locals.f90" -o program
  run_everywhere program
done

# SPDX-License-Identifier: GPL-3.0-or-later
