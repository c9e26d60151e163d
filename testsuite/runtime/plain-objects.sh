# The acc_* calls of code that was compiled without the plugin reach the
# program's own runtime, or the program says that they did not.
. "$top_srcdir/testsuite/lib/script.sh"

cat > plain.c <<'END'
#include <openacc.h>
void upload (int *table) { acc_create (table, 40); }
int count_devices (void) { return acc_get_num_devices (acc_device_default); }
END
cat > check.c <<'END'
#include <openacc.h>
void upload (int *);
int count_devices (void);
static int table[10];
int
ENTRY (void)
{
  if (FIRST || acc_is_present (table, 40))
    return 1;
  upload (table);
  return !acc_is_present (table, 40) || count_devices () != 4;
}
END
cat > main.c <<'END'
int check (void), count_devices (void);
int main (int count, char **words) { return (count > 1 && count_devices () < 0) || check (); }
END
$CC -fopenacc -fPIC -c plain.c main.c
$CC -fopenacc -shared -Wl,-z,lazy plain.o -o libplain.so
$CC $ACC -DENTRY=main -DFIRST='count_devices () != 4' -c check.c -o with-main.o
$CC $ACC -DENTRY=check -DFIRST=0 -c check.c
for plain in plain.o ./libplain.so; do
  $CC -fopenacc with-main.o $plain -o program
  ACC_DEVICE_TYPE=sim ./program
  $CC -fopenacc -Wl,-z,lazy main.o check.o $plain -o program
  ACC_DEVICE_TYPE=sim ./program
  one_error "has called GCC's own acc_get_num_devices" env ACC_DEVICE_TYPE=host ./program early
done

# SPDX-License-Identifier: GPL-3.0-or-later
