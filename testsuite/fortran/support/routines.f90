module fillers
  implicit none
contains
  subroutine fill(row, n, start)
    !$acc routine vector
    use, intrinsic :: iso_fortran_env, only: int32
    integer(int32), value :: n, start
    integer :: row(n), k
    !$acc loop vector
    do k = 1, n
      row(k) = start + k
    end do
  end subroutine fill
end module fillers

!$acc routine seq
integer function twice(k)
  twice = 2 * k
end function twice

integer function thrice(k)
  thrice = 3 * k
end function thrice
!$acc routine(thrice)

! SPDX-License-Identifier: GPL-3.0-or-later
