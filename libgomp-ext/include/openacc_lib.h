! SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
! The OpenACC 3.4 runtime routines, for Fortran.  This file is valid in
! both source forms, and is also the body of the openacc module.  Each
! interface is written out, since gfortran can pass the wrong arguments
! to one declared with procedure ().  A queue's number may be an
! integer of either kind, so the runtime reads its low four bytes.

      integer, parameter :: openacc_version = 202506
      integer, parameter :: acc_device_kind = 4
      integer, parameter :: acc_device_property_kind = 4
      integer, parameter :: acc_device_property = 4
      integer, parameter :: acc_handle_kind = 8

      integer(4), parameter :: acc_device_current = -1
      integer(4), parameter :: acc_device_none = 0
      integer(4), parameter :: acc_device_default = 1
      integer(4), parameter :: acc_device_host = 2
      integer(4), parameter :: acc_device_not_host = 4
      integer(4), parameter :: acc_device_nvidia = 5
      integer(4), parameter :: acc_device_radeon = 8
      integer(4), parameter :: acc_device_multicore = 16
      integer(4), parameter :: acc_device_sim = 17

      integer(4), parameter :: acc_property_memory = 1
      integer(4), parameter :: acc_property_free_memory = 2
      integer(4), parameter :: acc_property_shared_memory_support = 3
      integer(4), parameter :: acc_property_name = 65537
      integer(4), parameter :: acc_property_vendor = 65538
      integer(4), parameter :: acc_property_driver = 65539

      integer(8), parameter :: acc_async_noval = -1
      integer(8), parameter :: acc_async_sync = -2
      integer(8), parameter :: acc_async_default = -3

! Devices.

      interface acc_get_num_devices
        function acc_get_num_devices_h (dev_type)
          integer(4) :: acc_get_num_devices_h
          integer(4), intent(in) :: dev_type
        end function
      end interface

      interface acc_get_device_num
        function acc_get_device_num_h (dev_type)
          integer(4) :: acc_get_device_num_h
          integer(4), intent(in) :: dev_type
        end function
      end interface

      interface acc_get_device_type
        function acc_get_device_type_h ()
          integer(4) :: acc_get_device_type_h
        end function
      end interface

      interface acc_get_default_async
        function acc_get_default_async_h ()
          integer(4) :: acc_get_default_async_h
        end function
      end interface

      interface acc_set_device_type
        subroutine acc_set_device_type_h (dev_type)
          integer(4), intent(in) :: dev_type
        end subroutine
      end interface

      interface acc_init
        subroutine acc_init_h (dev_type)
          integer(4), intent(in) :: dev_type
        end subroutine
      end interface

      interface acc_shutdown
        subroutine acc_shutdown_h (dev_type)
          integer(4), intent(in) :: dev_type
        end subroutine
      end interface

      interface acc_set_device_num
        subroutine acc_set_device_num_h (dev_num, dev_type)
          integer(4), intent(in) :: dev_num
          integer(4), intent(in) :: dev_type
        end subroutine
      end interface

      interface acc_init_device
        subroutine acc_init_device_h (dev_num, dev_type)
          integer(4), intent(in) :: dev_num
          integer(4), intent(in) :: dev_type
        end subroutine
      end interface

      interface acc_shutdown_device
        subroutine acc_shutdown_device_h (dev_num, dev_type)
          integer(4), intent(in) :: dev_num
          integer(4), intent(in) :: dev_type
        end subroutine
      end interface

      interface acc_get_property
        function acc_get_property_h (dev_num, dev_type, property)
          integer(8) :: acc_get_property_h
          integer(4), value :: dev_num
          integer(4), value :: dev_type
          integer(4), value :: property
        end function
      end interface

      interface acc_get_property_string
        subroutine acc_get_property_string_h (dev_num, dev_type,        &
     &      property, string)
          integer(4), value :: dev_num
          integer(4), value :: dev_type
          integer(4), value :: property
          character(*), intent(out) :: string
        end subroutine
      end interface

      interface acc_on_device
        pure function acc_on_device_h (dev_type)
          logical(4) :: acc_on_device_h
          integer(4), intent(in) :: dev_type
        end function
      end interface

! Queues.

      interface acc_async_test
        function acc_async_test_h (wait_arg)
          logical(4) :: acc_async_test_h
          type(*), intent(in) :: wait_arg
        end function
      end interface

      interface acc_async_test_device
        function acc_async_test_device_h (wait_arg, dev_num)
          logical(4) :: acc_async_test_device_h
          type(*), intent(in) :: wait_arg
          integer(4), intent(in) :: dev_num
        end function
      end interface

      interface acc_async_test_all
        function acc_async_test_all_h ()
          logical(4) :: acc_async_test_all_h
        end function
      end interface

      interface acc_async_test_all_device
        function acc_async_test_all_device_h (dev_num)
          logical(4) :: acc_async_test_all_device_h
          integer(4), intent(in) :: dev_num
        end function
      end interface

      interface acc_wait
        subroutine acc_wait_h (wait_arg)
          type(*), intent(in) :: wait_arg
        end subroutine
      end interface
      interface acc_async_wait
        procedure acc_wait_h
      end interface

      interface acc_wait_device
        subroutine acc_wait_device_h (wait_arg, dev_num)
          type(*), intent(in) :: wait_arg
          integer(4), intent(in) :: dev_num
        end subroutine
      end interface

      interface acc_wait_async
        subroutine acc_wait_async_h (wait_arg, async_arg)
          type(*), intent(in) :: wait_arg
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_wait_device_async
        subroutine acc_wait_device_async_h (wait_arg, async_arg,        &
     &      dev_num)
          type(*), intent(in) :: wait_arg
          type(*), intent(in) :: async_arg
          integer(4), intent(in) :: dev_num
        end subroutine
      end interface

      interface acc_wait_all
        subroutine acc_wait_all_h ()
        end subroutine
      end interface
      interface acc_async_wait_all
        procedure acc_wait_all_h
      end interface

      interface acc_wait_all_device
        subroutine acc_wait_all_device_h (dev_num)
          integer(4), intent(in) :: dev_num
        end subroutine
      end interface

      interface acc_wait_all_async
        subroutine acc_wait_all_async_h (async_arg)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_set_default_async
        subroutine acc_set_default_async_h (async_arg)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_wait_all_device_async
        subroutine acc_wait_all_device_async_h (async_arg, dev_num)
          type(*), intent(in) :: async_arg
          integer(4), intent(in) :: dev_num
        end subroutine
      end interface

      interface acc_wait_any
        function acc_wait_any_h (count, wait_arg)
          integer(4) :: acc_wait_any_h
          integer(4), intent(in) :: count
          integer(4) :: wait_arg(*)
        end function
        function acc_wait_any_wide_h (count, wait_arg)
          integer(4) :: acc_wait_any_wide_h
          integer(4), intent(in) :: count
          integer(8) :: wait_arg(*)
        end function
      end interface

      interface acc_wait_any_device
        function acc_wait_any_device_h (count, wait_arg, dev_num)
          integer(4) :: acc_wait_any_device_h
          integer(4), intent(in) :: count
          integer(4) :: wait_arg(*)
          integer(4), intent(in) :: dev_num
        end function
        function acc_wait_any_device_wide_h (count, wait_arg, dev_num)
          integer(4) :: acc_wait_any_device_wide_h
          integer(4), intent(in) :: count
          integer(8) :: wait_arg(*)
          integer(4), intent(in) :: dev_num
        end function
      end interface

! Data, given as a whole array or as an address and its bytes.

      interface acc_copyin
        subroutine acc_copyin_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_copyin_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_copyin_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface

      interface acc_create
        subroutine acc_create_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_create_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_create_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface

      interface acc_copyout
        subroutine acc_copyout_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_copyout_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_copyout_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface

      interface acc_copyout_finalize
        subroutine acc_copyout_finalize_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_copyout_finalize_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_copyout_finalize_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface

      interface acc_delete
        subroutine acc_delete_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_delete_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_delete_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface

      interface acc_delete_finalize
        subroutine acc_delete_finalize_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_delete_finalize_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_delete_finalize_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface

      interface acc_update_device
        subroutine acc_update_device_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_update_device_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_update_device_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface

      interface acc_update_self
        subroutine acc_update_self_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_update_self_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_update_self_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface

      interface acc_present_or_copyin
        subroutine acc_present_or_copyin_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_present_or_copyin_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_present_or_copyin_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface

      interface acc_present_or_create
        subroutine acc_present_or_create_32_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_present_or_create_64_h (data_arg, bytes)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end subroutine
        subroutine acc_present_or_create_array_h (data_arg)
          type(*) :: data_arg(..)
        end subroutine
      end interface
      interface acc_pcopyin
        procedure acc_copyin_32_h, acc_copyin_64_h, acc_copyin_array_h
      end interface
      interface acc_pcreate
        procedure acc_create_32_h, acc_create_64_h, acc_create_array_h
      end interface

      interface acc_copyin_async
        subroutine acc_copyin_async_32_h (data_arg, bytes, async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_copyin_async_64_h (data_arg, bytes, async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_copyin_async_array_h (data_arg, async_arg)
          type(*) :: data_arg(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_create_async
        subroutine acc_create_async_32_h (data_arg, bytes, async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_create_async_64_h (data_arg, bytes, async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_create_async_array_h (data_arg, async_arg)
          type(*) :: data_arg(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_copyout_async
        subroutine acc_copyout_async_32_h (data_arg, bytes, async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_copyout_async_64_h (data_arg, bytes, async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_copyout_async_array_h (data_arg, async_arg)
          type(*) :: data_arg(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_copyout_finalize_async
        subroutine acc_copyout_finalize_async_32_h (data_arg, bytes,    &
     &      async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_copyout_finalize_async_64_h (data_arg, bytes,    &
     &      async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_copyout_finalize_async_array_h (data_arg,        &
     &      async_arg)
          type(*) :: data_arg(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_delete_async
        subroutine acc_delete_async_32_h (data_arg, bytes, async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_delete_async_64_h (data_arg, bytes, async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_delete_async_array_h (data_arg, async_arg)
          type(*) :: data_arg(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_delete_finalize_async
        subroutine acc_delete_finalize_async_32_h (data_arg, bytes,     &
     &      async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_delete_finalize_async_64_h (data_arg, bytes,     &
     &      async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_delete_finalize_async_array_h (data_arg,         &
     &      async_arg)
          type(*) :: data_arg(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_update_device_async
        subroutine acc_update_device_async_32_h (data_arg, bytes,       &
     &      async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_update_device_async_64_h (data_arg, bytes,       &
     &      async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_update_device_async_array_h (data_arg, async_arg)
          type(*) :: data_arg(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_update_self_async
        subroutine acc_update_self_async_32_h (data_arg, bytes,         &
     &      async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_update_self_async_64_h (data_arg, bytes,         &
     &      async_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_update_self_async_array_h (data_arg, async_arg)
          type(*) :: data_arg(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_is_present
        function acc_is_present_32_h (data_arg, bytes)
          logical(4) :: acc_is_present_32_h
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(4), intent(in) :: bytes
        end function
        function acc_is_present_64_h (data_arg, bytes)
          logical(4) :: acc_is_present_64_h
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          integer(8), intent(in) :: bytes
        end function
        function acc_is_present_array_h (data_arg)
          logical(4) :: acc_is_present_array_h
          type(*) :: data_arg(..)
        end function
      end interface

      interface acc_attach
        subroutine acc_attach_h (ptr_addr)
          type(*) :: ptr_addr(..)
        end subroutine
      end interface

      interface acc_detach
        subroutine acc_detach_h (ptr_addr)
          type(*) :: ptr_addr(..)
        end subroutine
      end interface

      interface acc_detach_finalize
        subroutine acc_detach_finalize_h (ptr_addr)
          type(*) :: ptr_addr(..)
        end subroutine
      end interface

      interface acc_attach_async
        subroutine acc_attach_async_h (ptr_addr, async_arg)
          type(*) :: ptr_addr(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_detach_async
        subroutine acc_detach_async_h (ptr_addr, async_arg)
          type(*) :: ptr_addr(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_detach_finalize_async
        subroutine acc_detach_finalize_async_h (ptr_addr, async_arg)
          type(*) :: ptr_addr(..)
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

! Device addresses.

      interface acc_malloc
        function acc_malloc_32_h (bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr) :: acc_malloc_32_h
          integer(4), intent(in) :: bytes
        end function
        function acc_malloc_64_h (bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr) :: acc_malloc_64_h
          integer(8), intent(in) :: bytes
        end function
      end interface

      interface acc_free
        subroutine acc_free_h (data_dev)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev
        end subroutine
      end interface

      interface acc_map_data
        subroutine acc_map_data_32_h (data_arg, data_dev, bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          type(c_ptr), value :: data_dev
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_map_data_64_h (data_arg, data_dev, bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
          type(c_ptr), value :: data_dev
          integer(8), intent(in) :: bytes
        end subroutine
      end interface

      interface acc_unmap_data
        subroutine acc_unmap_data_h (data_arg)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
        end subroutine
      end interface

      interface acc_deviceptr
        function acc_deviceptr_h (data_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr) :: acc_deviceptr_h
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg
          type(*) :: data_arg(*)
        end function
      end interface

      interface acc_hostptr
        function acc_hostptr_h (data_dev)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr) :: acc_hostptr_h
          type(c_ptr), value :: data_dev
        end function
      end interface

      interface acc_memcpy_to_device
        subroutine acc_memcpy_to_device_32_h (data_dev_dest,            &
     &      data_host_src, bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_host_src
          type(*) :: data_host_src(*)
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_memcpy_to_device_64_h (data_dev_dest,            &
     &      data_host_src, bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_host_src
          type(*) :: data_host_src(*)
          integer(8), intent(in) :: bytes
        end subroutine
      end interface

      interface acc_memcpy_to_device_async
        subroutine acc_memcpy_to_device_async_32_h (data_dev_dest,      &
     &      data_host_src, bytes, async_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_host_src
          type(*) :: data_host_src(*)
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_memcpy_to_device_async_64_h (data_dev_dest,      &
     &      data_host_src, bytes, async_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_host_src
          type(*) :: data_host_src(*)
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_memcpy_from_device
        subroutine acc_memcpy_from_device_32_h (data_host_dest,         &
     &      data_dev_src, bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_host_dest
          type(*) :: data_host_dest(*)
          type(c_ptr), value :: data_dev_src
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_memcpy_from_device_64_h (data_host_dest,         &
     &      data_dev_src, bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_host_dest
          type(*) :: data_host_dest(*)
          type(c_ptr), value :: data_dev_src
          integer(8), intent(in) :: bytes
        end subroutine
      end interface

      interface acc_memcpy_from_device_async
        subroutine acc_memcpy_from_device_async_32_h (data_host_dest,   &
     &      data_dev_src, bytes, async_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_host_dest
          type(*) :: data_host_dest(*)
          type(c_ptr), value :: data_dev_src
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_memcpy_from_device_async_64_h (data_host_dest,   &
     &      data_dev_src, bytes, async_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_host_dest
          type(*) :: data_host_dest(*)
          type(c_ptr), value :: data_dev_src
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_memcpy_device
        subroutine acc_memcpy_device_32_h (data_dev_dest,               &
     &      data_dev_src, bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
          type(c_ptr), value :: data_dev_src
          integer(4), intent(in) :: bytes
        end subroutine
        subroutine acc_memcpy_device_64_h (data_dev_dest,               &
     &      data_dev_src, bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
          type(c_ptr), value :: data_dev_src
          integer(8), intent(in) :: bytes
        end subroutine
      end interface

      interface acc_memcpy_device_async
        subroutine acc_memcpy_device_async_32_h (data_dev_dest,         &
     &      data_dev_src, bytes, async_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
          type(c_ptr), value :: data_dev_src
          integer(4), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
        subroutine acc_memcpy_device_async_64_h (data_dev_dest,         &
     &      data_dev_src, bytes, async_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
          type(c_ptr), value :: data_dev_src
          integer(8), intent(in) :: bytes
          type(*), intent(in) :: async_arg
        end subroutine
      end interface

      interface acc_memcpy_d2d
        subroutine acc_memcpy_d2d_32_h (data_arg_dest, data_arg_src,    &
     &      bytes, dev_num_dest, dev_num_src)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg_dest
          type(*) :: data_arg_dest(*)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg_src
          type(*) :: data_arg_src(*)
          integer(4), intent(in) :: bytes
          integer(4), intent(in) :: dev_num_dest
          integer(4), intent(in) :: dev_num_src
        end subroutine
        subroutine acc_memcpy_d2d_64_h (data_arg_dest, data_arg_src,    &
     &      bytes, dev_num_dest, dev_num_src)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg_dest
          type(*) :: data_arg_dest(*)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg_src
          type(*) :: data_arg_src(*)
          integer(8), intent(in) :: bytes
          integer(4), intent(in) :: dev_num_dest
          integer(4), intent(in) :: dev_num_src
        end subroutine
      end interface

      interface acc_memcpy_d2d_async
        subroutine acc_memcpy_d2d_async_32_h (data_arg_dest,            &
     &      data_arg_src, bytes, dev_num_dest, dev_num_src,             &
     &      async_arg_src)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg_dest
          type(*) :: data_arg_dest(*)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg_src
          type(*) :: data_arg_src(*)
          integer(4), intent(in) :: bytes
          integer(4), intent(in) :: dev_num_dest
          integer(4), intent(in) :: dev_num_src
          type(*), intent(in) :: async_arg_src
        end subroutine
        subroutine acc_memcpy_d2d_async_64_h (data_arg_dest,            &
     &      data_arg_src, bytes, dev_num_dest, dev_num_src,             &
     &      async_arg_src)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg_dest
          type(*) :: data_arg_dest(*)
!GCC$ ATTRIBUTES NO_ARG_CHECK :: data_arg_src
          type(*) :: data_arg_src(*)
          integer(8), intent(in) :: bytes
          integer(4), intent(in) :: dev_num_dest
          integer(4), intent(in) :: dev_num_src
          type(*), intent(in) :: async_arg_src
        end subroutine
      end interface

! CUDA.  A stream is an integer, as in CUDA Fortran.

      interface acc_get_cuda_stream
        function acc_get_cuda_stream_h (async_arg)
          integer(8) :: acc_get_cuda_stream_h
          type(*), intent(in) :: async_arg
        end function
      end interface

      interface acc_set_cuda_stream
        subroutine acc_set_cuda_stream_h (async_arg, stream)
          type(*), intent(in) :: async_arg
          integer(8), intent(in) :: stream
        end subroutine
      end interface

! nvfortran's additions.

      interface acc_get_memory
        function acc_get_memory_h ()
          integer(8) :: acc_get_memory_h
        end function
      end interface

      interface acc_get_free_memory
        function acc_get_free_memory_h ()
          integer(8) :: acc_get_free_memory_h
        end function
      end interface

      interface acc_clear_freelists
        subroutine acc_clear_freelists_h ()
        end subroutine
      end interface

      interface acc_present_dump
        subroutine acc_present_dump_h ()
        end subroutine
      end interface
