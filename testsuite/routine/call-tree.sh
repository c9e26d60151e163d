# A tree of calls that would double at each level compiles in little memory, and
# its loop runs in parallel.
. "$top_srcdir/testsuite/lib/script.sh"

{
  echo 'static long level0 (const long *data, long x) { return data[x & 3] + x; }'
  for level in $(seq 30); do
    below=level$((level - 1))
    echo "static long level$level (const long *data, long x)
          { return x & 1 ? $below (data, x / 2) + 1 : 3 * $below (data, x / 2) % 1009; }"
  done
  cat <<'END'
int
main (void)
{
  long data[4] = { 5, 7, 11, 13 }, out[999];
#pragma acc parallel loop
  for (int i = 0; i < 999; i++)
    out[i] = level30 (data, 2654435761L * i);
  for (int i = 0; i < 999; i++)
    if (out[i] != level30 (data, 2654435761L * i))
      return 1;
  return 0;
}
END
} > tree.c
(ulimit -v 2000000
 $CC -fplugin="$PLUGIN" -fopenacc -fplugin-arg-accplug-target=multicore \
   -fplugin-arg-accplug-info tree.c -o tree 2> report) || fail "$(tail report)"
grep -q 'too large to inline' report || fail "$(cat report)"
runs_on_cores ./tree

# SPDX-License-Identifier: GPL-3.0-or-later
