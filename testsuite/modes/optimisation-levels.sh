# Every language, at each level, with and without debug information.

. "$top_srcdir/testsuite/lib/script.sh"
support=$srcdir/support

for flags in -O0 '-O0 -g' -O1 '-O3 -g' '-Os -g3'; do
  echo "$flags"
  $CC $ACC $flags "$support/main.c" "$support/scale.c" -lm -o c
  $CXX $ACC $flags "$support/field.cc" -o c++
  $FC $ACC $flags "$support/field.f90" -o fortran
  for program in c c++ fortran; do
    run_everywhere $program
  done
done

# SPDX-License-Identifier: GPL-3.0-or-later
