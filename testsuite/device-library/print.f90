! List-directed output has gfortran's layout.
! { dg-output " cell           7   1.75000000     T   3.5000000000000000     \n +1 +2 +3\n" }
program main
  implicit none
  integer :: i, list(3)
  list = [1, 2, 3]
  !$acc parallel loop copyin(list)
  do i = 1, 100
    if (i == 7) then
      print *, 'cell', i, i / 4., i > 2, i / 2d0
      write (*, *) list
    end if
  end do
end program main
