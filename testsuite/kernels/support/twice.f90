! Run a procedure on the host device, which runs each region in order, and again
! on the device under test; then compare all of the pool.

module twice_module
  use openacc
  implicit none
  integer, parameter :: n = 40
  integer, target :: pool(n, n, 4)
contains
  subroutine start_on(device)
    integer(acc_device_kind), intent(in) :: device
    integer :: i
    call acc_set_device_type(device)
    pool = reshape([(mod(i * 7919 + i / 13, n) + 1, i = 1, size(pool))], shape(pool))
  end subroutine

  subroutine twice(name, work)
    character(*), intent(in) :: name
    interface
      subroutine work()
      end subroutine
    end interface
    integer :: expected(n, n, 4)
    integer(acc_device_kind) :: tested
    tested = acc_get_device_type()
    call start_on(acc_device_host)
    call work()
    expected = pool
    call start_on(tested)
    call work()
    if (any(pool /= expected)) error stop name // ' differs'
  end subroutine
end module

! SPDX-License-Identifier: GPL-3.0-or-later
