! The device attribute chooses among a type's generic bindings.
! { dg-options "-fplugin-arg-accplug-cuda" }
! { dg-additional-sources support/cuda-boxes.f90 }

program main
  use cuda_boxes, only: box, crate
  implicit none
  type holder
    type(crate) :: items(2)
  end type
  type(box) :: one
  type(holder) :: many
  class(box), allocatable :: any
  real :: on_host(300)
  real, device :: fixed(300)
  real, device, allocatable :: on_device(:)
  integer, device, allocatable :: counts(:)

  on_host = 1
  fixed = 2
  allocate(on_device(300), counts(300))
  on_device = 3
  counts = 4
  call one%add(on_host)
  if (one%total /= 300 .or. one%last /= 'host') error stop 1
  call one%add(on_device)
  if (one%total /= 1200 .or. one%last /= 'device') error stop 2
  call one%add(x=fixed)
  if (one%total /= 1800) error stop 3
  !$acc data copyin(on_host)
  !$acc host_data use_device(on_host)
  call many%items(2)%add(on_host)
  !$acc end host_data
  !$acc end data
  if (many%items(2)%total /= 300 .or. many%items(2)%last /= 'device') error stop 4

  if (one%place(on_host) /= 1 .or. one%place(on_device) /= 2) error stop 5
  if (one%first(on_host, 1) /= 1 .or. one%first(on_device, 1) /= -3) error stop 6

  allocate(crate :: any)
  select type (any)
  type is (crate)
    call any%add(counts)
    call any%again(fixed)
  end select
  if (any%total /= 1800) error stop 7
end program

! SPDX-License-Identifier: GPL-3.0-or-later
