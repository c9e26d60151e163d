! "deviceptr" takes a device variable of fixed size, beside other addresses.
! { dg-options "-fplugin-arg-accplug-cuda" }

program main
  use openacc
  use, intrinsic :: iso_c_binding
  implicit none
  real, device :: fixed(500)
  real, device, allocatable :: moved(:)
  real, pointer :: raw(:)
  real :: total
  integer :: i

  call c_f_pointer(acc_malloc(2000_c_size_t), raw, [500])
  allocate(moved(500))
  fixed = 1
  moved = 2
  !$acc parallel loop deviceptr(raw, fixed, moved)
  do i = 1, 500 ! { dg-parallel .-1 }
    fixed(i) = fixed(i) + moved(i)
    raw(i) = 4
  end do
  total = 0
  !$acc data DEVICEPTR (Fixed, raw)
  !$acc kernels
  total = sum(fixed*raw)
  !$acc end kernels
  !$acc end data
  if (total /= 6000 .or. fixed(500) /= 3) error stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
