# A tool is started once, however it is linked, and gets the same events of each
# construct on every device.  Some errors reach it that only the plugin's code has.

. "$top_srcdir/testsuite/lib/script.sh"
. "$top_srcdir/testsuite/runtime/support/build.sh"
cat > program.c <<'END'
#include <stdio.h>

int
main (void)
{
  static int values[100];
#pragma acc enter data copyin(values)
  printf ("| ");
#pragma acc parallel num_gangs(2, 3)
  values[0] = 1;
  printf ("| ");
#pragma acc update self(values) async
  printf ("| ");
#pragma acc wait
  printf ("| ");
#pragma acc exit data delete(values)
  return 0;
}
END
$CC $ACC -fno-pie -c program.c
$CC $ACC -fPIC -c "$srcdir/support/tool.c"
link="$CC -no-pie -fopenacc program.o"

# events DEVICE GANGS COMMAND...
events ()
{
  device=$1 gangs=$2
  shift 2
  ACC_DEVICE_TYPE=$device "$@" > out
  says "^tool 1 10 11 \| 16 18 $gangs 19 (24 )*17 \| 14 15 \| (24 )+\| 12 13 (24 )*$" ||
    fail "on $device: $(cat out)"
}

$link tool.o -o linked
events sim x6 ./linked
events multicore x6 ./linked
events host x1 ./linked
if command -v ld.gold; then
  $link -fuse-ld=gold -o gold
  ACC_DEVICE_TYPE=multicore ./gold
fi
$link -rdynamic tool.o -o exported
events multicore x6 ./exported
ar rc libtool.a tool.o
$link -u acc_register_library libtool.a -o archived
events multicore x6 ./archived
$CC -shared tool.o -o libtool.so
$link -Wl,--no-as-needed -o alone
# libgomp reads this variable too, and starts the tool for its own events.
events multicore x6 sh -c 'ACC_PROFLIB=./libtool.so ./alone | sed "s/^tool tool/tool/"'
events multicore x6 env LD_PRELOAD="$PWD/libtool.so" ./alone

# libgomp's function of the same name aborts.
ACC_DEVICE_TYPE=multicore ./alone
archive=$($CC -print-file-name=libgomp.a)
if [ -f "$archive" ]; then
  $link -u GOMP_parallel "$archive" -ldl -o static-libgomp
  ACC_DEVICE_TYPE=multicore ./static-libgomp
fi

use_error_tool
$CC $ACC -fplugin-arg-accplug-target=multicore program.c -o program
stops env ACC_DEVICE_TYPE=sim ./program
has_code wrong_device_type
cat > gaps.f90 <<'END'
use openacc
real :: cells(10, 10) = 0
call acc_copyin(cells)
call acc_update_self(cells(:, 2:4))
call acc_update_self(cells(10:1:-1, 3:3))
call acc_update_self(cells(1:0, :))
print *, 'gaps next'
flush(6)
call acc_update_self(cells(2:4, :))
end
END
$FC $ACC gaps.f90 -o gaps
stops env ACC_DEVICE_TYPE=sim ./gaps
says 'gaps next' 'acc_update_self: the array section .* is not contiguous'
has_code invalid_data_section

# SPDX-License-Identifier: GPL-3.0-or-later
