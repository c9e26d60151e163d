# ccache keeps objects with their device code, and sees a changed directive.
. "$top_srcdir/testsuite/lib/script.sh"
require ccache
unset CCACHE_DISABLE # DejaGnu sets it.
export CCACHE_DIR="$PWD/cache" CCACHE_CONFIGPATH=/dev/null

cat > main.c <<'EOF'
#define N 999
int main (void)
{
  int a[N], sum = 0;
  for (int i = 0; i < N; i++)
    a[i] = i;
#pragma acc parallel loop copyin(a[0:N]) reduction(+:sum)
  for (int i = 0; i < N; i++)
    sum += a[i];
  return sum != N * (N - 1) / 2;
}
EOF
compile ()
{
  rm -f main.o
  ccache $CC $ACC -O2 -c main.c
  ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }'
}

[ "$(compile)$(compile)" = 01 ] || fail "the second compilation was no hit"
$CC $ACC main.o -o main
run_everywhere ./main

sed -i 's/copyin/copy/' main.c
[ "$(CCACHE_NOCPP2=1 compile)" = 1 ] || fail "a changed directive was a hit"
$CC $ACC main.o -o main
run_everywhere ./main

# SPDX-License-Identifier: GPL-3.0-or-later
