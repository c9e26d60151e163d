# A reference that a construct sums into may not be an element that it reads.
. "$top_srcdir/testsuite/lib/script.sh"

cat > program.cc <<'END'
#include <cstdlib>

__attribute__ ((noipa)) static void
add_up (int &sum, const int *values)
{
#pragma acc kernels
  for (int index = 0; index < 200; index++)
    sum += values[index];
}

__attribute__ ((noipa)) static void
add_others (int &sum, const int *values, int own)
{
#pragma acc kernels
  for (int index = 0; index < 200; index++)
    if (index != own)
      sum += values[index];
}

__attribute__ ((noipa)) static void
add_even (int &sum, const int *values)
{
#pragma acc kernels
  for (int index = 0; index < 100; index++)
    sum += values[2 * index];
}

int
main (int, char **words)
{
  int values[201], place = std::atoi (words[1]);
  for (int &each : values)
    each = 1;
  add_up (values[place], values);
    add_even (values[9], values);
  add_others (values[7], values, 7);
  return values[place] != 201 || values[9] != 101 || values[7] != 300;
}
END
$CXX $ACC -O2 program.cc -o program
for ACC_DEVICE_TYPE in $DEVICES; do
  export ACC_DEVICE_TYPE
  ./program 200
  if ./program 100 2> out; then fail "the element went unnoticed"; fi
  grep "program.cc:6: accplug: 'sum' refers to a part of 'values'" out
done
