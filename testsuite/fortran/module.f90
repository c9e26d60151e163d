! The openacc module's routines move the bytes that they are given.
! { dg-devices sim nvidia }
program main
  use, intrinsic :: iso_c_binding
  use, intrinsic :: openacc
  implicit none
  type list
    integer, pointer :: first, rest(:)
  end type list
  integer, target :: a(2:9), b(8), head
  integer :: queues(2), k
  type(list) :: items
  type(c_ptr) :: buffer
  character(200) :: name
  if (openacc_version /= 202506 .or. acc_on_device(acc_device_not_host)) stop 1
  if (acc_get_num_devices(acc_get_device_type()) < 1) stop 2
  call acc_get_property_string(0, acc_device_current, acc_property_name, name)
  if (name == '' .or. name(200:) /= ' ') stop 3

  a = [(k, k = 1, 8)]
  call acc_create(a)
  call acc_delete(a, 32)
  call acc_create(a)
  call acc_delete(a)
  call acc_copyin(a)
  a = 0
  call acc_update_self(a(3), 8)
  call acc_update_self_async(a(9), 4_c_size_t, 3)
  queues = [integer :: acc_async_sync, 3]
  if (acc_wait_any(2, queues) /= 2 .or. .not. acc_async_test(3)) stop 4
  if (any(a /= [0, 2, 3, 0, 0, 0, 0, 8])) stop 5
  if (.not. c_associated(acc_hostptr(acc_deviceptr(a)), c_loc(a))) stop 6

  buffer = acc_malloc(32)
  call acc_memcpy_device(buffer, acc_deviceptr(a), 32)
  call acc_map_data(b, buffer, 32)
  call acc_update_self(b(2:))
  if (any(b(2:) /= [(k, k = 2, 8)])) stop 7
  call acc_unmap_data(b)
  call acc_free(buffer)

  head = 100
  items%first => head
  items%rest => a
  call acc_pcopyin(head)
  call acc_copyin(items)
  call acc_attach(items%first)
  if (head > 0) call acc_attach(items%rest)
  !$acc serial present(items)
  items%rest(2) = items%first + items%rest(9)
  !$acc end serial
  call acc_detach_finalize(items%rest)
  call acc_copyout_finalize(a)
  if (a(2) /= 108 .or. acc_is_present(a)) stop 8
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
