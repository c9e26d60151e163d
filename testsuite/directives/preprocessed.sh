# Directives survive -E with their macros expanded, and preprocessed input, CRLF
# line ends and a precompiled header all give the same launches.

# -E moves a directive out of a macro's arguments, so leave that one out.
launches ()
{
  ACC_DEVICE_TYPE=sim ACCPLUG_NOTIFY=1 "./$1" 2> "$1.log"
  sed -n 's/.*launch .*\(spellings.c\|scale.h\):/\1:/p' "$1.log" \
    | grep -v '^spellings.c:4[12] ' > "$1.launches"
}

mkdir support
cp "$srcdir/support/scale.h" support
cp "$srcdir/spellings.c" .
$CC $ACC spellings.c -o direct
launches direct
grep '^spellings.c:37 ' direct.launches
grep '^scale.h:6 ' direct.launches

$CC $ACC -E spellings.c -o spellings.i
grep '^#pragma acc set device_num(1000 - 1000)' spellings.i
$CC $ACC spellings.i -o preprocessed
launches preprocessed
cmp direct.launches preprocessed.launches

sed -i 's/$/\r/' spellings.c support/scale.h
$CXX $ACC -Wno-register -x c++ spellings.c -o crlf
launches crlf
cmp direct.launches crlf.launches

printf '#define LEVELS gang vector\n#include "support/scale.h"\n' > all.h
sed -i 's/^#include "support.*//' spellings.c
$CXX $ACC -x c++-header all.h -o all.h.gch
echo '#error the precompiled header was not used' > all.h
$CXX $ACC -Wno-register -include all.h -x c++ spellings.c -o precompiled
launches precompiled
cmp direct.launches precompiled.launches

# SPDX-License-Identifier: GPL-3.0-or-later
