/* Programs that mix the runtime with CUDA calls of their own.  The argument
   names the one to run.  Managed memory is for the fake driver alone.  */

#include "include/acc_prof.h"
#include "launcher.h"

#include <dlfcn.h>
#include <string.h>
#include <time.h>

#define COUNT 1000L
#define BYTES (COUNT * sizeof (long))

static long values[COUNT], ones[COUNT];

static void *
driver_call (const char *name)
{
  return dlsym (dlopen ("libcuda.so.1", RTLD_NOW), name);
}

static void
reset (void)
{
  int (*call) (int) = driver_call ("cuDevicePrimaryCtxReset_v2");
  CHECK (!call (0));
}

/* Leave data, a queued download, and launches that are held back.  */
static void
leave_work (void)
{
  static long unwanted[COUNT];
  acc_copyin (values, BYTES);
  acc_copyin_async (unwanted, BYTES, 2);
  acc_update_self_async (unwanted, BYTES, 2);
  DIRECTIVE (accplug_data_enter, IN, ones, 0, COUNT, SYNC);
  for (int turn = 0; turn < 200; turn++)
    add (ones, ones, 1, SYNC);
}

static void
reset_at_end (void)
{
  leave_work ();
  reset ();
}

static void
reset_and_shut_down (void)
{
  reset_at_end ();
  acc_wait_all ();
  acc_shutdown (acc_device_nvidia);
}

static void
reset_and_go_on (void)
{
  for (long round = 1; round <= 3; round++)
    {
      reset_at_end ();
      CHECK (!acc_is_present (values, BYTES));
      add (values, ones, COUNT, 1);
      acc_wait (1);
      CHECK (values[COUNT - 1] == round);
    }
}

/* The program's next CUDA call makes the context anew, at the same address.  */
static void
reset_and_revive (void)
{
  int (*retain) (void **, int) = driver_call ("cuDevicePrimaryCtxRetain");
  reset_at_end ();
  CHECK (!retain (&(void *){ NULL }, 0) && !acc_is_present (values, BYTES));
}

static void
reset_in_construct (void)
{
  struct accplug_item item = section (values, 0, COUNT);
  directive (accplug_data_begin, IN | OUT, &item, SYNC);
  reset ();
  directive (accplug_data_end, IN | OUT, &item, SYNC);
}

static long *
new_managed (void)
{
  int (*allocate) (long **, size_t, unsigned)
      = driver_call ("cuMemAllocManaged");
  long *memory;
  acc_init (acc_device_nvidia);
  CHECK (!allocate (&memory, BYTES, 1));
  return memcpy (memory, ones, BYTES);
}

/* The fake driver runs nothing until it is waited for, so each check of a value
   also shows that the runtime waited.  */
static void
managed (void)
{
  long *memory = new_managed ();
  CHECK (acc_is_present (memory, BYTES)
         && acc_copyin (memory, BYTES) == memory);
  CHECK (acc_deviceptr (memory) == memory && acc_hostptr (memory) == memory);
  DIRECTIVE (accplug_update, IN, memory, 0, COUNT, SYNC);
  add (memory, ones, COUNT, SYNC);
  CHECK (memory[7] == 2);

  struct accplug_item item = section (memory, 0, COUNT);
  directive (accplug_data_begin, ACCPLUG_ITEM_MUST_BE_PRESENT, &item, SYNC);
  add (memory, memory, COUNT, 1);
  acc_update_self_async (memory, BYTES, 1);
  directive (accplug_data_end, ACCPLUG_ITEM_MUST_BE_PRESENT, &item, SYNC);
  acc_wait (1);
  acc_copyout (memory, BYTES);
  CHECK (memory[7] == 4);

  acc_create (values, BYTES);
  acc_memcpy_d2d (values, memory, BYTES, 0, 0);
  acc_copyout (values, BYTES);
  CHECK (values[7] == 4);
  acc_memcpy_to_device (memory, ones, BYTES);
  CHECK (memory[7] == 1);
}

/* A member that is set after its structure went to the device.  */
static void
managed_member (void)
{
  static long *member;
  DIRECTIVE (accplug_data_enter, IN, (long *)&member, 0, 1, SYNC);
  member = new_managed ();
  struct accplug_item item = section (member, 0, COUNT);
  item.pointer = &member;
  directive (accplug_data_enter, IN, &item, SYNC);
  double_through (&member, COUNT);
  CHECK (member[7] == 2);
  member = new_managed ();
  acc_attach ((void **)&member);
  double_through (&member, COUNT);
  CHECK (member[7] == 2);
}

static void
device_memory_in_update (void)
{
  acc_update_self (acc_malloc (BYTES), BYTES);
}

static void
shut_down (void)
{
  leave_work ();
  acc_shutdown (acc_device_nvidia);
}

static void
default_device (void)
{
  acc_set_device_num (-1, acc_device_default);
  printf ("type %d, number %d of %d\n", acc_get_device_type (),
          acc_get_device_num (acc_device_current),
          acc_get_num_devices (acc_device_not_host));
  acc_init (acc_device_default);
}

static int waits;

static void
count_wait (acc_prof_info *info, acc_event_info *event, acc_api_info *api)
{
  waits++;
}

/* A region that returns early is waited for by the next clock.  */
static void
clocks (void)
{
  DIRECTIVE (accplug_data_enter, IN, ones, 0, COUNT, SYNC);
  acc_prof_register (acc_ev_wait_end, count_wait, acc_reg);
  for (int turn = 0; turn < 50; turn++)
    {
      int before = waits;
      add (ones, ones, 1, SYNC);
      clock ();
      CHECK (waits > before);
    }
}

int
main (int count, char **arguments)
{
#define PROGRAM(name)                                                          \
  {                                                                            \
#name, name                                                                \
  }
  static const struct
  {
    const char *name;
    void (*run) (void);
  } programs[] = { PROGRAM (reset_at_end),
                   PROGRAM (reset_and_shut_down),
                   PROGRAM (reset_and_go_on),
                   PROGRAM (reset_and_revive),
                   PROGRAM (reset_in_construct),
                   PROGRAM (managed),
                   PROGRAM (managed_member),
                   PROGRAM (device_memory_in_update),
                   PROGRAM (shut_down),
                   PROGRAM (default_device),
                   PROGRAM (clocks) };
  for (long index = 0; index < COUNT; index++)
    ones[index] = 1;
  for (size_t index = 0; index < sizeof programs / sizeof *programs; index++)
    if (count > 1 && strcmp (arguments[1], programs[index].name) == 0)
      {
        programs[index].run ();
        return 0;
      }
  return 2;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
