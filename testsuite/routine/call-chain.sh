# In a long chain of routines, each does not get a copy of all those below it.
. "$top_srcdir/testsuite/lib/script.sh"

{
  printf '#pragma acc routine seq\nlong link0 (long x) { return x; }\n'
  for link in $(seq 40); do
    echo "#pragma acc routine seq
          long link$link (long x)
          { long y = link$((link - 1)) (x * 3 % 1009 + $link); return y % 7 ? y + x : y / 7; }"
  done
  cat <<'END'
int
main (void)
{
  long out[999];
#pragma acc parallel loop
  for (int i = 0; i < 999; i++)
    out[i] = link40 (i);
  for (int i = 0; i < 999; i++)
    if (out[i] != link40 (i))
      return 1;
  return 0;
}
END
} > chain.c
$CC $ACC -O2 -fplugin-arg-accplug-info chain.c -o chain 2> report || fail "$(tail report)"
grep -q 'too large to inline' report || fail "$(cat report)"
run_everywhere ./chain

# SPDX-License-Identifier: GPL-3.0-or-later
