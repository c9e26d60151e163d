# A file with many constructs, for which the compiler rearranges its own heap.
. "$top_srcdir/testsuite/lib/script.sh"

{
  echo 'integer :: a(9000) = 0'
  for step in $(seq 50); do
    printf '!$acc parallel loop\ndo i = 1, 9000\na(i) = a(i) + %d\nend do\n' $step
    echo 'if (a(1) < 0) stop 1'
  done
  printf 'if (any(a /= 1275)) stop 2\nend\n'
} > many.f90
(ulimit -v 2000000
 $FC -fplugin="$PLUGIN" -fopenacc -fplugin-arg-accplug-target=multicore many.f90 -o many)
runs_on_cores ./many

# SPDX-License-Identifier: GPL-3.0-or-later
