! Device components are seen through "select type", a stream serves as a queue's
! number, a transfer pads or cuts strings and takes complex parts, and c_devptr
! may come from two modules.
! { dg-options "-fplugin-arg-accplug-cuda" }

program main
  use openacc
  use iso_c_binding
  use cudafor
  implicit none
  type base
  end type
  type, extends(base) :: on_device
    real, device, allocatable :: values(:)
  end type
  type, extends(base) :: on_host
    real, allocatable :: values(:)
  end type
  type holder
    class(base), allocatable :: field
  end type
  type(holder) :: fields(2)
  character(4), device :: short(2)
  character(6) :: long(2)
  integer(cuda_stream_kind) :: stream
  complex, device :: waves(1000)
  type(c_devptr) :: raw = c_null_devptr
  real :: host(1000)
  integer :: i, which

  allocate(on_host :: fields(1)%field)
  allocate(on_device :: fields(2)%field)
  do which = 1, 2
    host = which
    select type (field => fields(which)%field)
    class is (on_device)
      select case (which)
      case (2)
        allocate(field%values(1000))
      end select
      field%values = host
      !$acc parallel loop ! { dg-parallel }
      do i = 1, 1000
        field%values(i) = field%values(i) + 1
      end do
      host = field%values
    type is (on_host)
      field%values = host
      host = field%values + 1
    class default
      error stop 1
    end select
    if (any(host /= which + 1)) error stop 2
  end do

  if (cudaStreamCreate(stream) /= 0) error stop 3
  !$acc enter data copyin(host)
  !$acc parallel loop async(stream) ! { dg-parallel }
  do i = 1, 1000
    host(i) = 7
  end do
  !$acc update self(host) async(stream)
  i = cudaStreamSynchronize(stream)
  if (any(host /= 7)) error stop 4

  stream = acc_get_cuda_stream(1)
  !$acc parallel loop async(1)
  do i = 1, 1000
    host(i) = 8
  end do
  !$acc update self(host) async(stream)
  !$acc wait(stream)
  if (any(host /= 8) .or. c_associated(raw)) error stop 6
  !$acc exit data delete(host)

  waves = (1, 2)
  host = waves%im
  if (any(host + waves%re /= 3)) error stop 7

  long = ['abcdef', 'gh    ']
  short = long
  long = '??????'
  long = short
  if (any(long /= ['abcd  ', 'gh    '])) error stop 5
end program

! SPDX-License-Identifier: GPL-3.0-or-later
