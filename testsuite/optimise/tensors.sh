# The tensor cores' instructions are switched on for the cards that gain by them
# alone, each kernel of a newer card waits for the last, and the PTX assembles.

. "$top_srcdir/testsuite/lib/script.sh"
require nvptx
require ptxas
$CC $ACC -O2 -fplugin-arg-accplug-target=nvptx -c "$srcdir/triangles.c" -o products.o
grep -azoP '(?s)\.version \d.*' products.o | tr -d '\0' > all.ptx
text=$top_srcdir/common/ptx-text
$CC -I"$top_srcdir" "$srcdir/support/specialise.c" \
  "$text/specialise.c" "$text/module.c" "$text/../allocation.c" \
  -D_GNU_SOURCE -o specialise

for card in '8 0 m8n8k4' '9 0 m16n8k4' '8 6 none'; do
  set -- $card
  ./specialise all.ptx "$1" "$2" > card.ptx
  found=$(grep -v '/\*' card.ptx | grep -o 'm[0-9]*n8k4' | sort -u)
  [ "${found:-none}" = "$3" ] || fail "$1.$2 has '$found'"
  [ "$(grep -c griddepcontrol card.ptx)" = \
    "$(($1 / 9 * $(grep -c '\.entry' card.ptx)))" ] || fail "$1.$2 waits wrongly"
  ptxas -O0 -arch="sm_$1$2" card.ptx -o card.cubin
done

# SPDX-License-Identifier: GPL-3.0-or-later
