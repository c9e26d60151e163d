# The driver and its compiler outlive the program's own exit handlers, also with
# the handlers that they register as they are loaded.
. "$srcdir/support/build.sh"

cat > part.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
static void end (void) { puts (WHO); }
__attribute__ ((constructor)) static void start (void)
{
  atexit (end);
  if (NEXT && !dlopen (NEXT, RTLD_NOW))
    abort ();
}
END
cat > main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include "include/openacc.h"
static void end (void) { acc_free (acc_malloc (8)), puts ("handler"); }
__attribute__ ((destructor)) static void last (void) { puts ("destructor"); }
int main (void)
{
  atexit (end);
  acc_init (acc_device_nvidia);
  return 0;
}
END
use_fake_driver part.c -DWHO='"driver"' -DNEXT='"libnvidia-compiler.so"' -ldl
$CC -shared -fPIC part.c -DWHO='"compiler"' -DNEXT=NULL -ldl \
  -o fake/libnvidia-compiler.so
build_program program main.c
test "$(./program | xargs)" = 'handler destructor compiler driver'

# SPDX-License-Identifier: GPL-3.0-or-later
