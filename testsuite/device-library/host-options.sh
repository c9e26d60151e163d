# Options that instrument or tune the host's code leave device code working.
. "$top_srcdir/testsuite/lib/script.sh"

cat > main.c <<'EOF'
#include <math.h>
int table[8] = { 1, 2, 3, 4, 5, 6, 7, 8 };
static int depth (int n) { return n ? 1 + depth (n / 2) * table[n % 2] : 0; }
int main (void)
{
  int out[256], wrong = 0;
#pragma acc parallel loop copyout(out)
  for (int i = 0; i < 256; i++)
    {
      int local[4] = { i, 2, 3, 4 };
      out[i] = depth (i) + local[i % 4] + __builtin_popcount (i) + floor (i / 3.5 + .1);
    }
  for (int i = 0; i < 256; i++)
    wrong |= out[i] != depth (i) + (i % 4 ? i % 4 + 1 : i) + __builtin_popcount (i)
                         + floor (i / 3.5 + .1);
  return wrong;
}
EOF
for options in '--coverage -pg' '-O1 -fsanitize=undefined -finstrument-functions' \
  '-O1 -g -fsanitize=address' '-Os -fstack-protector-all -D_FORTIFY_SOURCE=2 -fcf-protection' \
  '-Ofast -march=native -g3'; do
  $CC $ACC $options -fchecking main.c -lm -o main || fail "cannot compile with $options"
  run_everywhere ./main
done

# SPDX-License-Identifier: GPL-3.0-or-later
