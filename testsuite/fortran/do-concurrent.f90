! "do concurrent" in and out of constructs, with a mask, a type and locality.
! { dg-options "-fplugin-arg-accplug-stdpar" } { dg-all-parallel }
module rows
  implicit none
contains
  ! Called from a kernel, so its own loop stays where it is.
  pure integer function triangle(n)
    integer, intent(in) :: n
    integer :: k, parts(8), scratch(n), kept
    kept = 7
    scratch = 1
    do concurrent (k = 1:8) local(kept) local_init(scratch)
      kept = k
      scratch(1) = scratch(1) + kept
      parts(k) = merge(scratch(1) - 1, 0, k <= n)
    end do
    triangle = sum(parts) + kept - 7 + scratch(1) - 1
  end function triangle
end module rows

program main
  use rows
  implicit none
  integer :: a(40, 30), b(40), i, j, total, offset, scratch
  a = 0
  i = -1
  !$acc kernels
  do concurrent (i = 1:40, j = 2:30:2, mod(i, 4) /= 0)
    a(i, j) = i + j
  end do
  !$acc end kernels
  if (i /= -1 .or. a(3, 4) /= 7 .or. a(4, 4) /= 0 .or. a(3, 5) /= 0) stop 1

  total = 0
  !$acc parallel loop
  do concurrent (j = 1:30, i = 1:40) reduce(+:total) local(scratch) shared(a)
    scratch = 2 * a(i, j)
    total = total + scratch
  end do
  if (total /= 2 * sum(a)) stop 2

  offset = 5
  named: do concurrent (integer(8) :: k = 1:40) local_init(offset)
    offset = offset + int(k)
    b(k) = offset + triangle(4)
  end do named
  if (offset /= 5 .or. any(b /= [(i + 15, i = 1, 40)])) stop 3

  ! What one iteration assigns lasts.
  do concurrent (i = 1:40)
    if (b(i) == 37) offset = i
  end do
  if (offset /= 22) stop 4
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
