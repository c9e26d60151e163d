/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* CUDA's atomic functions, which nvc++ lets OpenACC code call.  They work on
   the host too.  openacc.h includes this.

   Each takes a value through a conversion of its own, so that overloading
   prefers any function of the same name that the program has.  */

#ifndef _ACCPLUG_CUDA_H
#define _ACCPLUG_CUDA_H 1

extern "C++"
{
  namespace __accplug_cuda
  {
  template <class _Number> struct __operand
  {
    typedef __operand __type;
    __operand (_Number __given) : __value (__given) {}
    _Number __value;
  };

#define __ACC_OPERAND typename __operand<_Number>::__type

  template <class _Number>
  inline _Number (atomicAdd) (_Number *__at, __ACC_OPERAND __step)
  {
    _Number __old, __value = __step.__value;
#pragma acc atomic capture
    {
      __old = *__at;
      *__at += __value;
    }
    return __old;
  }

  template <class _Number>
  inline _Number (atomicSub) (_Number *__at, __ACC_OPERAND __step)
  {
    return (__accplug_cuda::atomicAdd) (__at, -__step.__value);
  }

  template <class _Number>
  inline _Number (atomicExch) (_Number *__at, __ACC_OPERAND __fresh)
  {
    _Number __old;
    __atomic_exchange (__at, &__fresh.__value, &__old, __ATOMIC_RELAXED);
    return __old;
  }

  template <class _Number>
  inline _Number (atomicCAS) (_Number *__at, __ACC_OPERAND __old,
                              __ACC_OPERAND __fresh)
  {
    __atomic_compare_exchange (__at, &__old.__value, &__fresh.__value, false,
                               __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return __old.__value;
  }

#define __ACC_BITWISE(name, builtin)                                           \
  template <class _Number>                                                     \
  inline _Number (name) (_Number * __at, __ACC_OPERAND __bits)                 \
  {                                                                            \
    return builtin (__at, __bits.__value, __ATOMIC_RELAXED);                   \
  }

  __ACC_BITWISE (atomicAnd, __atomic_fetch_and)
  __ACC_BITWISE (atomicOr, __atomic_fetch_or)
  __ACC_BITWISE (atomicXor, __atomic_fetch_xor)

/* Where CHANGES holds, store FRESH.  */
#define __ACC_UPDATE(name, changes, fresh)                                     \
  template <class _Number>                                                     \
  inline _Number (name) (_Number * __at, __ACC_OPERAND __given)                \
  {                                                                            \
    _Number __old, __fresh, __limit = __given.__value;                         \
    __atomic_load (__at, &__old, __ATOMIC_RELAXED);                            \
    do                                                                         \
      __fresh = (fresh);                                                       \
    while ((changes)                                                           \
           && !__atomic_compare_exchange (__at, &__old, &__fresh, false,       \
                                          __ATOMIC_RELAXED,                    \
                                          __ATOMIC_RELAXED));                  \
    return __old;                                                              \
  }

  __ACC_UPDATE (atomicMin, __limit < __old, __limit)
  __ACC_UPDATE (atomicMax, __limit > __old, __limit)
  __ACC_UPDATE (atomicInc, true, __old >= __limit ? 0 : __old + 1)
  __ACC_UPDATE (atomicDec, true,
                __old == 0 || __old > __limit ? __limit : __old - 1)

/* Loops around atomicCAS use these.  */
#define __ACC_BITS(name, to, from)                                             \
  inline to (name) (__operand<from> __given)                                   \
  {                                                                            \
    to __same;                                                                 \
    __builtin_memcpy (&__same, &__given.__value, sizeof __same);               \
    return __same;                                                             \
  }

  __ACC_BITS (__double_as_longlong, long long, double)
  __ACC_BITS (__longlong_as_double, double, long long)
  __ACC_BITS (__float_as_int, int, float)
  __ACC_BITS (__int_as_float, float, int)

#undef __ACC_OPERAND
#undef __ACC_BITWISE
#undef __ACC_UPDATE
#undef __ACC_BITS
  }

  using namespace __accplug_cuda;
}

#endif
