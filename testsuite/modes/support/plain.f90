module plain
  implicit none
  real(8), allocatable :: table(:)
contains
  real(8) function norm(values)
    real(8), intent(in) :: values(:)
    integer :: item
    table = exp(values)
    do concurrent (item = 1:size(values))
      table(item) = table(item) * values(item)
    end do
    norm = sqrt(sum(table))
    print *, '!$acc kernels', norm
    deallocate(table)
  end function
end module

! SPDX-License-Identifier: GPL-3.0-or-later
