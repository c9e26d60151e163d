# A call with no device code, behind a condition, gets a warning.  The program
# stops if it is reached, with the line and the function's name.
. "$top_srcdir/testsuite/lib/script.sh"

cat > main.cc <<'EOF'
#include <cstdlib>
#include <openacc.h>
#include <string>
void host_only (int);
int has_code (int);
[[noreturn]] static void give_up (const std::string &why) { exit (why[6]); }
int main (int, char **arguments)
{
  int way = atoi (arguments[1]), list[100];
#pragma acc parallel loop copyout(list)
  for (int i = 0; i < 100; i++)
    {
      list[i] = i % 2 ? has_code (i) : i;
      if (way == 1 && i == 9)
        list[i] = rand ();
      if (way == 2 && i == 9)
        host_only (i);
      if (way == 3 && i == 9)
        give_up ("index " + std::to_string (i));
      if (acc_on_device (acc_device_host))
        list[i] += !!getenv ("UNSET_NAME");
      if (!acc_on_device (acc_device_nvidia) && !acc_on_device (acc_device_sim))
        list[i] += !!getenv ("UNSET_NAME");
    }
  return list[99] != 198;
}
EOF
cat > other.cc <<'EOF'
void host_only (int) {}
#pragma acc routine seq
int has_code (int i) { return 2 * i; }
EOF
$CXX $ACC -O2 main.cc other.cc -o main 2> warnings
grep -q "main.cc:15:.*warning: 'rand' has no device code" warnings &&
  ! grep -q getenv warnings || fail "$(cat warnings)"

stops ()
{
  ./main "$1" 2> errors && fail "way $1 ran on $ACC_DEVICE_TYPE"
  tail -n 1 errors | grep -q "$2" || fail "$(cat errors)"
}

for device in $DEVICES; do
  export ACC_DEVICE_TYPE=$device
  ./main 0 2> errors || fail "$device: $(cat errors)"
  if [ "$device" = multicore ]; then
    ./main 2
    continue
  fi
  grep -q "main.cc:17: .*warning: 'host_only' has no device code" errors ||
    fail "$(cat errors)"
  stops 1 "main.cc:15: accplug: 'rand' has no device code"
  stops 2 "main.cc:17: accplug: 'host_only' has no device code"
  status=0
  ./main 3 2> errors || status=$?
  [ $status = 57 ] || fail "the message was not built: $status $(cat errors)"
done

# SPDX-License-Identifier: GPL-3.0-or-later
