! A file that only uses a module allocates through its declared pointer.
! { dg-additional-sources support/pointers.f90 } { dg-all-parallel }
program main
  use pointers
  implicit none
  integer :: k
  allocate(cells(300))
  !$acc parallel loop present(cells)
  do k = 1, 300
    cells(k) = k
  end do
  !$acc update self(cells)
  if (sum(cells) /= 45150) stop 1
  deallocate(cells)
end program main
