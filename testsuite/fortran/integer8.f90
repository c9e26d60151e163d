! The runtime's routines take default integers of eight bytes, and those of four.
! { dg-options "-fdefault-integer-8" } { dg-all-parallel }

program integer8
  use openacc
  implicit none
  integer :: values(100), queue, number, device, i
  integer(acc_handle_kind) :: queues(1)
  character(60) :: by_wide, by_narrow

  device = acc_get_device_type ()
  number = acc_get_device_num (device)
  call acc_set_device_num (number, acc_get_device_type ())
  call acc_get_property_string (number, acc_get_device_type (), acc_property_name, by_wide)
  call acc_get_property_string (acc_get_device_num (device), acc_get_device_type (), &
                                acc_property_name, by_narrow)
  if (by_wide == "" .or. by_wide /= by_narrow) error stop 1
  if (acc_get_property (0, acc_get_device_type (), acc_property_memory) <= 0) error stop 2

  queue = 3
  call acc_set_default_async (queue)
  if (acc_get_default_async () /= 3) error stop 3
  values = 1
  call acc_copyin_async (values, 800, queue)
  !$acc parallel loop present(values) async(queue)
  do i = 1, 100
    if (.not. acc_on_device (acc_device_radeon + 0)) values(i) = values(i) + i
  end do
  call acc_wait_async (queue, 4)
  call acc_copyout_async (values, 4)
  queues = 4
  if (acc_wait_any (1, queues) /= 1) error stop 4
  call acc_wait (acc_async_noval)
  if (.not. acc_async_test (4) .or. sum (values) /= 5150) error stop 5
  call through_header ()
end program

subroutine through_header ()
  include 'openacc_lib.h'
  call acc_set_default_async (7)
  if (acc_get_default_async () /= 7) error stop 6
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
