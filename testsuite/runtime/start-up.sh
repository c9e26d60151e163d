# The driver is not called until a directive needs it, nor ever for the CPU.
. "$top_srcdir/testsuite/lib/script.sh"
. "$srcdir/support/build.sh"
require nvptx
cat > lazy.c <<'END'
int table[100];
#pragma acc declare create(table)

int
main (int count, char **arguments)
{
  if (count > 1)
    {
#pragma acc update device(table)
    }
  return 0;
}
END
$CC $ACC -O2 lazy.c -o lazy
use_fake_driver
unset ACC_DEVICE_TYPE
export FAKE_CUDA_LOG=calls
./lazy
ACC_DEVICE_TYPE=multicore ./lazy update
test ! -e calls
./lazy update
grep -q cuMemcpyHtoD calls

# SPDX-License-Identifier: GPL-3.0-or-later
