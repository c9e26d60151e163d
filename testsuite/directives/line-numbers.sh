# Directives move no line, in diagnostics or in debug information.
. "$top_srcdir/testsuite/lib/script.sh"

cat > lines.c <<'END'
#define WAIT _Pragma ("acc wait")
void before (void), after (void);
void
work (int *values, int *total)
{
#pragma acc data copy(values[0:100]) \
    copy(total[0:1])
  {
    WAIT before ();
#pragma acc parallel loop
    for (int i = 0; i < 100; i++)
#pragma acc atomic
      *total = *total + 1
               + values[i];
    int unused;
    after ();
  }
}
END
cat > lines.f90 <<'END'
subroutine work(values, total)
  integer :: values(100), total
  !$acc data copy(values) &
  ! A comment between.
  !$acc copy(total)
  !$acc update self(total)
  !$acc wait

  call before()
  !$acc parallel loop
  do i = 1, 100
    !$acc atomic
    total = total + values(i)
  end do; total = total + 1
  total = 1.5
  call after()
  !$acc end data
end subroutine work
END

# The line of the call of $1 in lines.o.
line_of_call ()
{
  objdump -dlr lines.o | awk -v name="$1" '
    /lines\.[a-z0-9]*:[0-9]/ { sub (/.*:/, "", $1); line = $1 }
    /R_/ && $3 ~ "^" name { print line }'
}

for compile in "$CC lines.c" "$CXX -x c++ lines.c" "$FC lines.f90"; do
  $compile $ACC -g -Wall -c 2> warnings
  grep -q '^lines\.[cf90]*:15:' warnings || fail "$compile: $(cat warnings)"
  [ "$(line_of_call '(_Z6)?before')" = 9 ] || fail "$compile: before has moved"
  [ "$(line_of_call '(_Z5)?after')" = 16 ] || fail "$compile: after has moved"
done

# SPDX-License-Identifier: GPL-3.0-or-later
