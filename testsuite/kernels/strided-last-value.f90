! A value that one lane of a strided inner loop sets outlasts the nest.
program strided_last_value
  implicit none
  integer :: values(0:31, 26), marks(26), first, last, i, j, least, place, seen
  first = command_argument_count()
  last = 31 + first
  values = 100
  values(6, 9) = 3
  values(10, 4) = 5
  least = 50
  place = 0
  seen = 0
  ! { dg-parallel .+1 }
  !$acc kernels
  do i = 1, last - 5
    marks(i) = i
    do j = first, last, 2
      if (values(j, i) < least) then
        least = values(j, i)
        place = 100 * i + j
      end if
      if (values(j, i) < 10) seen = 100 * i + j
    end do
  end do
  !$acc end kernels
  if (least /= 3 .or. place /= 906 .or. seen /= 906 .or. sum(marks) /= 351) stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
