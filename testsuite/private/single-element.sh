# A private array of which an iteration uses one element takes no memory.  One
# of which it uses several is still an array.
. "$top_srcdir/testsuite/lib/script.sh"

cat > one.f90 <<'END'
subroutine one(n, x, work)
  !$acc routine vector
  real(8) :: x(n), work(n)
  !$acc loop vector private(work)
  do i = 1, n
    if (x(i) > 500) then
      work(i) = 1
    else
      work(i) = x(i)
    end if
    do k = 1, mod(i, 3)
      work(i) = work(i) + k
    end do
    x(i) = work(i)
  end do
end subroutine
END
cat > main.f90 <<'END'
subroutine several(n, x, work)
  !$acc routine vector
  real(8) :: x(n), work(n)
  !$acc loop vector private(work)
  do i = 1, n
    work(i) = x(i)
    do k = 1, mod(i, 3)
      work(k) = 7
    end do
    x(i) = work(i)
  end do
end subroutine

program main
  !$acc routine(one) vector
  real(8) :: x(600, 4), work(600), right(600)
  x = spread([(i, i = 1, 600)], 2, 4)
  right = [(merge(1, i, i > 500) + mod(i, 3)*(mod(i, 3) + 1)/2, i = 1, 600)]
  right(1:2) = 7
  !$acc parallel loop gang create(work)
  do j = 1, 4
    call one(600, x(:, j), work)
    call several(600, x(:, j), work)
  end do
  if (any(x /= spread(right, 2, 4))) error stop 1
end program
END
$FC $ACC -O2 -c one.f90
grep -aq 'uses the heap' one.o && fail "'work' comes from the heap"
$FC $ACC -O2 main.f90 one.o -o main
run_everywhere ./main

# SPDX-License-Identifier: GPL-3.0-or-later
