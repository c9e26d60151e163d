# Inner loops with unrelated bounds would need a test at launch for each pair of
# them.  The analysis gives up instead, says so, and the result is right.
. "$top_srcdir/testsuite/lib/script.sh"

{
  echo 'void add (int n, int m, int *restrict a'
  for loop in $(seq 24); do echo ", int first$loop"; done
  printf ') {\n#pragma acc kernels copy(a[0:n * m])\nfor (int i = 0; i < n; i++) {\n'
  for loop in $(seq 24); do
    echo "for (int j = first$loop; j < m - $loop; j++) a[i * m + j] += $loop;"
  done
  echo "} } int a[3 * 400];
        int main (void)
        { add (3, 400, a, $(seq -s, 24)); return a[1] != 1 || a[600] != 300 || a[1197] != 3; }"
} > bounds.c
$CC -fplugin="$PLUGIN" -fopenacc -fplugin-arg-accplug-target=multicore \
  -fplugin-arg-accplug-info bounds.c -o bounds 2> report || fail "$(tail report)"
grep -q 'ran out of its budget' report && grep -q 'runs in parallel' report ||
  fail "$(cat report)"
ACC_DEVICE_TYPE=multicore ./bounds

# SPDX-License-Identifier: GPL-3.0-or-later
