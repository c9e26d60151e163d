# SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
# Make of openacc_lib.h the version for -fdefault-integer-8, in which a number of
# a device may be of any kind too.  The runtime reads its low four bytes.
/:: bytes$/!s/integer(4), intent(in) ::/type(*), intent(in) ::/
s/integer(4), value :: dev_num/type(*), intent(in) :: dev_num/
s/\(acc_get_property[a-z_]*\)_h\b/\1_by_h/
