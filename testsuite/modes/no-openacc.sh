# Code with no OpenACC in it compiles as it does without the plugin.

. "$top_srcdir/testsuite/lib/script.sh"

same ()
{
  "$@" -fopenacc -S -o stock.s
  "$@" $ACC -S -o plugin.s
  diff stock.s plugin.s
}

for flags in -O0 '-O3 -fopenmp'; do
  same $CC $flags "$srcdir/support/plain.c"
  same $CXX $flags -x c++ "$srcdir/support/plain.c"
  same $FC $flags "$srcdir/support/plain.f90"
done

# Without -fopenacc the plugin leaves even directives alone.
$CC -O2 -S "$srcdir/support/scale.c" -o stock.s
$CC -O2 -S "$srcdir/support/scale.c" -fplugin="$PLUGIN" -o plugin.s
diff stock.s plugin.s

# SPDX-License-Identifier: GPL-3.0-or-later
