# The runtime joins the images of several files into PTX that ptxas accepts, and
# in which only recursion is still a call.  It refuses a newer format.
. "$top_srcdir/testsuite/lib/script.sh"
require nvptx
require ptxas

cat > outer.c <<'EOF'
#include <math.h>
#pragma acc routine seq
double shaped (int);
#pragma acc routine seq
int is_even (int);
#pragma acc routine seq
int is_odd (int number) { return number != 0 && is_even (number - 1); }
#pragma acc routine seq
float narrow (int index, double (*term) (double));
#pragma acc routine seq
double outer (int index)
{
  return shaped (index) + is_odd (index) + narrow (index, fabs);
}
EOF
cat > narrow.c <<'EOF'
#pragma acc routine seq
float narrow (int index, double (*term) (double)) { return term (index); }
EOF
$CC $ACC -g -c outer.c narrow.c "$srcdir/support/elsewhere.c"
$CC -D_GNU_SOURCE -I"$top_srcdir" -I"$top_srcdir/libgomp-ext" \
  "$srcdir/support/join.c" outer.o narrow.o \
  elsewhere.o $(runtime_objects) -fopenmp -lm -o join

./join > joined.ptx
ptxas -c -lineinfo -arch=sm_80 joined.ptx
awk '$1 == ".file" && $2 != ++files || $1 == ".loc" && $2 > 99 { exit 1 }' joined.ptx ||
  fail "the files are not numbered in order"
grep -q '^\.file .*elsewhere\.c' joined.ptx || fail "no line tables"
grep -q '^\.extern.*acc\$' joined.ptx && fail "an import is left"
grep -q '^call.* is_\(odd\|even\)' joined.ptx || fail "no recursion"
grep -q '^call.* shaped' joined.ptx && fail "not inlined"

# A library's calls stay, or the driver would get many times the text.
cat > digits.c <<'EOF'
#include <stdio.h>
#pragma acc routine seq
int outer (char *text, int number) { return snprintf (text, 20, "%d", number); }
EOF
$CC $ACC -O1 -c digits.c
$CC -D_GNU_SOURCE -I"$top_srcdir" -I"$top_srcdir/libgomp-ext" \
  "$srcdir/support/join.c" digits.o $(runtime_objects) -fopenmp -lm -o join-digits
[ "$(./join-digits | wc -l)" -lt $((3 * $(wc -l < digits.o))) ] || fail "too much is inlined"

# So do those of a function that calls very much.  The driver is told that a
# cooperative version has run, so that it can drop the sequential one.
cat > long.c <<'EOF'
#pragma acc routine vector
void scale (double *row, int count)
{
  double spare[500];
  for (int index = 0; index < 500; index++)
    spare[index] = row[index] / count;
#pragma acc loop vector
  for (int index = 0; index < count; index++)
    row[index] = row[index] * spare[index % 500] + 1 / row[index];
}
EOF
for calls in 1 60; do
  {
    printf '#pragma acc routine vector\n%s\n' 'void scale (double *, int);' \
      'void outer (double *row) {'
    seq -f 'scale (row, %g);' $calls
    echo '}'
  } > calls.c
  $CC $ACC -O1 -fplugin-arg-accplug-target=nvptx -c calls.c long.c
  $CC -D_GNU_SOURCE -I"$top_srcdir" -I"$top_srcdir/libgomp-ext" \
    "$srcdir/support/join.c" calls.o long.o $(runtime_objects) -fopenmp -lm -o join-calls
  ./join-calls > calls.ptx
  [ $calls = 1 ] || ptxas -c -O0 -arch=sm_80 calls.ptx
  [ "$(grep -A1 '^call.* scale$vector' calls.ptx | grep -c '^mov.u32 .*, 1;')" = \
    $((calls / 60 * 60)) ] || fail "wrong inlining of $calls calls"
done

one_error 'format 4.*formats up to 3' ./join newer

# SPDX-License-Identifier: GPL-3.0-or-later
