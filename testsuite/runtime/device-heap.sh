# Memory that device code allocates is the device's.  A plain pointer to it
# serves a later region, but no container of the host's is left pointing there.
. "$top_srcdir/testsuite/lib/script.sh"

cat > program.cc <<'END'
#include <cstdlib>
#include <vector>

#pragma acc routine seq
void grow (std::vector<int> &values);

int
main (int count, char **words)
{
  std::vector<int> empty, full (3);
  int *rows[50], sum = 0;
  switch (words[1][0])
    {
    case 'i':
#pragma acc serial
      empty.resize (count);
      break;
    case 'c':
#pragma acc data copy(empty)
#pragma acc serial
      empty.push_back (count);
      break;
    case 'r':
#pragma acc serial
      grow (empty);
      break;
    case 'f':
#pragma acc serial
      full.resize (50 * count);
      break;
    default:
#pragma acc parallel loop
      for (int i = 0; i < 50; i++)
        (rows[i] = (int *)calloc (i + 1, sizeof (int)))[i] = i;
      if (words[1][0] == 'h')
        return rows[9][9] != 9;
      int *last = rows[49];
#pragma acc parallel loop reduction(+ : sum)
      for (int i = 0; i < 49; i++)
        {
          sum += rows[i][i] + last[i + 1];
          free (rows[i]);
        }
      return sum != 1225;
    }
  return empty.back () + full.back ();
}
END
cat > routine.cc <<'END'
#include <vector>
#pragma acc routine seq
void grow (std::vector<int> &values) { values.resize (9); }
END
$CXX $ACC -O1 program.cc routine.cc -o program
for device in $DEVICES; do
  export ACC_DEVICE_TYPE=$device
  ./program plain
  [ $device != multicore ] || continue
  one_error "program.cc:15: accplug: 'empty.* was given new memory" ./program implicit
  one_error "program.cc:19: accplug: 'empty' was given new memory" ./program clause
  one_error "program.cc:24: accplug: 'empty' was given new memory" ./program routine
  one_error "program.cc:28: accplug: device code frees memory that it did not" ./program full
  ./program host 2> /dev/null && fail "the host read the heap of $device"
done
true

# SPDX-License-Identifier: GPL-3.0-or-later
