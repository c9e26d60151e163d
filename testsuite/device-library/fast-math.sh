# -ffast-math, and only that, gives the GPU's approximate roots and quotients.
. "$top_srcdir/testsuite/lib/script.sh"
require nvptx

cat > main.c <<'EOF'
#include <math.h>
int main (void)
{
  float root[999], quotient[999], inverse[999];
  int wrong = 0;
#pragma acc parallel loop
  for (int i = 0; i < 999; i++)
    {
      root[i] = sqrtf (i);
      quotient[i] = i / (i + 3.f);
      inverse[i] = 1 / (i + 1.f);
    }
  for (int i = 1; i < 999; i++)
    wrong |= fabs (root[i] / sqrt (i) - 1) > 1e-6
             || fabs (quotient[i] * (i + 3.) / i - 1) > 1e-6
             || fabs (inverse[i] * (i + 1.) - 1) > 1e-6;
  return wrong || root[0] != 0;
}
EOF
$CC $ACC -O2 -c main.c
! grep -aqE '(approx|full)\.' main.o || fail "approximate by default"
$CC $ACC -O2 -ffast-math main.c -lm -o main
! grep -aqE '(sqrt|div|rcp)\.rn\.f32' main || fail "exact under -ffast-math"
run_everywhere ./main

# SPDX-License-Identifier: GPL-3.0-or-later
