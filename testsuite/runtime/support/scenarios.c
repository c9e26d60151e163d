/* What must hold on any device with its own memory.  With no argument, run all;
   else run the one scenario or error named.  */

#include "include/acc_prof.h"
#include "launcher.h"

#include <malloc.h>
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#if !__GLIBC_PREREQ(2, 33)
#define mallinfo2 mallinfo
#endif

#define COUNT 1000L

static _Thread_local long transfers;

static void
count_transfer (acc_prof_info *info, acc_event_info *event, acc_api_info *api)
{
  (void)api;
  CHECK (info->event_type == event->event_type && event->data_event.bytes);
  transfers++;
}

static long *
ramp (long count)
{
  long *values = malloc (count * sizeof *values);
  for (long index = 0; index < count; index++)
    values[index] = index;
  return values;
}

/* Check that VALUES[FIRST, END) is FACTOR times a ramp, and the rest a ramp. */
static void
check_and_free (long *values, long count, long first, long end, long factor)
{
  for (long index = 0; index < count; index++)
    CHECK (values[index]
           == (index >= first && index < end ? factor : 1) * index);
  free (values);
}

static void
counts (void)
{
  long *values = ramp (COUNT);
  struct accplug_item item = section (values, 0, COUNT);
  directive (accplug_data_begin, IN | OUT, &item, SYNC);
  CHECK (acc_hostptr (acc_copyin (values + 1, 8)) == values + 1);
  acc_create (values, 8 * COUNT);
  add (values, values, COUNT, SYNC);
  directive (accplug_data_end, IN | OUT, &item, SYNC);
  acc_copyout (values, 8 * COUNT);
  CHECK (values[1] == 1 && acc_is_present (values, 8 * COUNT));
  acc_create (values, 8);
  acc_copyout_finalize (values, 8 * COUNT);
  CHECK (!acc_is_present (values, 0) && !acc_deviceptr (values));
  acc_delete (values, 8);
  check_and_free (values, COUNT, 0, COUNT, 2);
}

static void
absent_roots (void)
{
  /* Overlapping roots are one block.  */
  long *values = ramp (COUNT);
  add (values + 1, values, 1, SYNC);
  run_addition ((struct addition){ values, values, 0, 10, 0, 20, EXACT, SYNC });
  check_and_free (values, COUNT, 0, 10, 2);

  /* A bound that runs over a read-only page and then into nothing.  */
  long page = sysconf (_SC_PAGESIZE);
  char *pages = mmap (NULL, 3 * page, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  values = (long *)(pages + page) - 4;
  values[3] = 21;
  mprotect (pages + page, page, PROT_READ);
  mprotect (pages + 2 * page, page, PROT_NONE);
  run_addition (
      (struct addition){ values, values, 0, 4, -1, page, BOUND, SYNC });
  CHECK (values[3] == 42
         && fetch (pages + 2 * page, ACCPLUG_FETCH_SPECULATIVE) == 0);
  munmap (pages, 3 * page);

  /* A bound that meets a present neighbour.  */
  values = ramp (COUNT);
  DIRECTIVE (accplug_data_enter, IN, values + 110, 0, 50, SYNC);
  run_addition ((struct addition){ values + 10, values + 10, 0, 100, 0, 101,
                                   BOUND, SYNC });
  DIRECTIVE (accplug_data_exit, OUT, values + 110, 0, 50, SYNC);
  check_and_free (values, COUNT, 10, 110, 2);
}

static void
unbounded_roots (void)
{
  static long in_data[4] = { 0, 1, 2, 3 };
  long on_stack[4] = { 0, 1, 2, 3 };
  run_addition ((struct addition){ on_stack, in_data, 0, 4, .async = SYNC });
  run_addition ((struct addition){ in_data, on_stack, 0, 4, .async = SYNC });
  CHECK (on_stack[3] == 6 && in_data[3] == 9);
  for (long count = COUNT; count <= 100 * COUNT; count *= 100)
    {
      long *values = ramp (count);
      run_addition ((struct addition){ values + 600, values + 600, -600,
                                       count - 600, .async = SYNC });
      /* The base of a section lies outside it.  */
      DIRECTIVE (accplug_data_enter, IN, values, 10, 90, SYNC);
      run_addition (
          (struct addition){ values, values, 10, 100, .async = SYNC });
      CHECK (values[99] == 198);
      DIRECTIVE (accplug_data_exit, OUT, values, 10, 90, SYNC);
      CHECK (values[99] == 396 && values[count - 1] == 2 * (count - 1));
      free (values);
    }
}

static void
known_values (void)
{
  long *values = ramp (COUNT);
  long *members = ramp (8);
  DIRECTIVE (accplug_data_enter, IN, values, 0, COUNT, SYNC);
  DIRECTIVE (accplug_data_enter, IN, members, 0, 8, SYNC);
  members[5] = values[700] = -7;
  CHECK (fetch (values + 700, 0) == 700);
  long before = transfers;
  add (members, members, 2, SYNC);
  add (values, values, 700, SYNC);
  CHECK (fetch (members + 5, 0) == 5 && fetch (values + 700, 0) == 700);
  CHECK (transfers == before && fetch (members + 5, ACCPLUG_FETCH_HOST) == -7);
  CHECK (fetch (members + 1, 0) == 2);
  /* A read that overtakes a queued write must not be remembered.  */
  add (members, members, 8, 1);
  fetch (members + 7, ACCPLUG_FETCH_SPECULATIVE);
  acc_wait (1);
  CHECK (fetch (members + 7, 0) == 14);
  double_through (&values, COUNT);
  CHECK (fetch (values + 700, 0) == 1400);
  acc_update_device (values + 700, 8);
  CHECK (fetch (values + 700, 0) == -7);
  acc_memcpy_to_device (acc_deviceptr (members + 1), &(long){ 11 }, 8);
  CHECK (fetch (members + 1, 0) == 11
         && fetch (acc_deviceptr (members + 1), 0) == 11);
  acc_delete (values, 8 * COUNT);
  acc_delete (members, 8);
  free (values);
  free (members);
}

static void
results (void)
{
  long *values = ramp (100);
  long total = 50;
  DIRECTIVE (accplug_data_enter, IN, values, 0, 100, SYNC);
  long before = transfers;
  CHECK (sum (values, 100, &total, 1, SYNC) == 4950 && total == 5000);
  sum (values, 1, &total, 0, SYNC);
  DIRECTIVE (accplug_data_enter, IN, &total, 0, 1, SYNC);
  sum (values, 100, &total, 0, SYNC);
  CHECK (total == 5000 && fetch (&total, 0) == 9950);
  acc_update_self (&total, 8);
  CHECK (total == 9950);
  /* Without pinned memory, results take the long way.  */
  CHECK (transfers == before || getenv ("FAKE_CUDA_FAIL"));
  sum (values, 3, &total, 0, SYNC);
  CHECK (sum (values, 4, &total, 1, 1) == 6);
  acc_copyout (&total, 8);
  sum (values, 2, &total, 0, 1);
  sum (values, 2, &total, 0, 1);
  acc_wait (1);
  CHECK (total == 9961);
  acc_delete (values, 8);
  free (values);
}

static void
attachments (void)
{
  struct
  {
    long size;
    long *data;
  } box = { 5, ramp (COUNT) };
  long *data = box.data;
  struct accplug_item item = section (data, 0, COUNT);
  item.pointer = &box.data;
  DIRECTIVE (accplug_data_enter, IN, &box.size, 0, 2, SYNC);
  directive (accplug_data_enter, IN, &item, SYNC);
  acc_attach ((void **)&box.data);
  acc_detach ((void **)&box.data);
  box.size = 6;
  acc_update_device (&box, sizeof box);
  double_through (&box.data, COUNT);
  box.size = 0;
  acc_update_self_async (&box, sizeof box, 2);
  acc_wait (2);
  CHECK (box.size == 6 && box.data == data);
  CHECK (fetch (&box.data, ACCPLUG_FETCH_POINTER) == (long)data);
  directive (accplug_data_exit, OUT, &item, SYNC);
  CHECK (fetch (&box.data, 0) == (long)data);
  acc_delete (&box, sizeof box);
  check_and_free (data, COUNT, 0, COUNT, 2);
}

static void
rows_and_strides (void)
{
  long *rows[40];
  for (int row = 0; row < 40; row++)
    rows[row] = ramp (10);
  struct accplug_item_info info
      = { .name = "rows", .flags = IN | OUT, .depth = 1 };
  struct accplug_directive form = { .version = ACCPLUG_FORMAT_VERSION,
                                    .site = { "hand.c", "by_hand", 60 },
                                    .count = 1,
                                    .infos = &info };
  struct accplug_item item = section ((long *)rows, 0, 40);
  item.extents = (int64_t[]){ 0, 8 * 6 };
  accplug_data_begin (&form, &item, SYNC);
  double_through (&rows[39], 6);
  accplug_data_end (&form, &item, SYNC);
  for (int row = 0; row < 40; row++)
    check_and_free (rows[row], 10, 0, 6, row == 39 ? 2 : 1);

  /* cube(1:2, 0:8:2, 0:9:3) comes back doubled, goes, and is doubled again.  */
  long *cube = ramp (COUNT);
  DIRECTIVE (accplug_data_enter, IN, cube, 0, COUNT, SYNC);
  add (cube, cube, COUNT, 3);
  info = (struct accplug_item_info){ .name = "cube", .flags = OUT, .rank = 3 };
  item = section (cube, 1, 982);
  item.extents = (int64_t[]){ 8, 2, 8, 5, 160, 4, 2400 };
  accplug_update (&form, &item, 3);
  acc_update_device_async (cube, 8 * COUNT, 3);
  add (cube, cube, COUNT, 3);
  info.flags = IN;
  accplug_update (&form, &item, 3);
  acc_copyout_async (cube, 8 * COUNT, 3);
  acc_wait_all ();
  CHECK (cube[982] == 2 * 982);
  check_and_free (cube, COUNT, 0, COUNT, 2);
}

static void
queues (void)
{
  long *values = ramp (COUNT);
  long *other = ramp (COUNT);
  acc_copyin_async (values, 8 * COUNT, 1);
  values[1] = -1;
  add (values, values, COUNT, 1);
  acc_wait_async (1, 2);
  add (values, values, COUNT, 2);
  acc_copyout_async (values, 8 * COUNT, 2);
  /* This must not get the memory that queue 2 has yet to read.  */
  add (other, other, COUNT, SYNC);
  acc_wait_all_async (5000);
  while (!acc_async_test (5000))
    continue;
  CHECK (acc_wait_any (2, (int[]){ SYNC, 1 }) == 1);
  check_and_free (values, COUNT, 0, COUNT, 4);

  /* New memory serves every queue at once.  */
  acc_create_async (other, 8 * COUNT, 1);
  acc_update_device (other, 8 * COUNT);
  acc_wait (1);
  acc_copyout (other, 8 * COUNT);

  /* Queued work follows synchronous work that was not waited for.  */
  DIRECTIVE (accplug_data_enter, IN, other, 0, COUNT, SYNC);
  CHECK (acc_get_default_async () >= 0);
  acc_set_default_async (7);
  for (int turn = 0; turn < 5; turn++)
    add (other, other, COUNT, SYNC);
  acc_copyout_async (other, 8 * COUNT, acc_async_noval);
  acc_wait (7);
  acc_set_default_async (acc_async_default);
  check_and_free (other, COUNT, 0, COUNT, 64);
}

/* Launches that repeat exactly, with two arrays in turn, and with new
   bounds.  */
static void
time_loops (void)
{
  long *terms = ramp (8);
  long *sums[] = { ramp (8), ramp (8) };
  long expected[2][8] = { 0 };
  DIRECTIVE (accplug_data_enter, IN, terms, 0, 8, SYNC);
  for (int side = 0; side < 2; side++)
    DIRECTIVE (accplug_data_enter, IN, sums[side], 0, 8, SYNC);
  for (long step = 0; step < 6000; step++)
    {
      int side = step < 1000 ? 0 : step / 48 % 2;
      long count = step % 3000 < 2000 ? 7 : 4 + step * step / 7 % 4;
      add (sums[side], terms, count, step < 3000 ? SYNC : 1);
      while (count--)
        expected[side][count] += count;
    }
  /* Lone launches that repeat, and one among them that differs.  */
  for (long step = 0; step < 200; step++)
    {
      long total = 0;
      long count = step == 150 ? 5 : 8;
      sum (terms, count, &total, 0, SYNC);
      CHECK (total == count * (count - 1) / 2);
    }
  for (long step = 0; step < 20; step++)
    add (terms, terms, 1, 1);
  /* The watching thread submits the last few.  */
  usleep (2000);
  acc_wait (1);
  for (int side = 0; side < 2; side++)
    {
      acc_copyout (sums[side], 64);
      for (long index = 0; index < 8; index++)
        CHECK (sums[side][index] == index + expected[side][index]);
      free (sums[side]);
    }
  acc_delete (terms, 64);
  free (terms);
}

/* Enough of them that they go by a kernel: more than there are slots, of sizes
   and at addresses that it takes and that it leaves to the driver.  */
static void
small_transfers (void)
{
  enum
  {
    LENGTH = 2100
  };
  static const long sizes[] = { 8, 4, 520, 3, 4096, 16384, 16388, 8200 };
  long *values = ramp (LENGTH), *ones = ramp (LENGTH);
  unsigned char *bytes = (unsigned char *)values;
  acc_create (values, 8 * LENGTH);
  for (long round = 0; round < 400; round++)
    {
      long size = sizes[round % 8], first = round / 8 % 5;
      for (long index = 0; index < size; index++)
        bytes[first + index] = round + index / 3;
      acc_update_device_async (bytes + first, size, round % 3 ? SYNC : 1);
      memset (bytes, 0, 8 * LENGTH);
      acc_wait (1);
      acc_update_self (bytes + first, size);
      for (long index = 0; index < size; index++)
        CHECK (bytes[first + index] == (unsigned char)(round + index / 3));
      CHECK (!bytes[first + size] && (!first || !bytes[first - 1]));
    }
  acc_create (ones, 8 * LENGTH);
  for (long index = 0; index < 100; index++)
    {
      values[index] = 0;
      ones[index] = 1;
      acc_update_device (values + index, 8);
      acc_update_device (ones + index, 8);
    }
  /* A wait that has come to be expected, and one that then stays away.  */
  for (long round = 0; round < 90; round++)
    {
      add (values, ones, 100, round < 45 ? SYNC : 1);
      if (round % 30 != 20)
        acc_wait_all ();
    }
  acc_update_self (values, 800);
  for (long index = 0; index < 100; index++)
    CHECK (values[index] == 90);
  acc_delete (values, 8);
  acc_delete (ones, 8);
  free (values);
  free (ones);
}

/* What a GPU forgives.  */
static void
missing_waits (void)
{
  long *values = ramp (COUNT);
  long *terms = ramp (COUNT);
  DIRECTIVE (accplug_data_enter, IN, values, 0, COUNT, SYNC);
  DIRECTIVE (accplug_data_enter, IN, terms, 0, COUNT, SYNC);
  add (terms, terms, COUNT, 1);
  add (values, terms, COUNT, SYNC);
  add (values, terms, COUNT, 2);
  acc_update_self (values, 8 * COUNT);
  CHECK (values[1] == 5);
  add (terms, terms, COUNT, 1);
  add (values, terms, COUNT, acc_async_noval);
  add (values, values, COUNT, 1);
  acc_copyout_async (values, 8 * COUNT, 1);
  acc_delete (terms, 8 * COUNT);
  check_and_free (values, COUNT, 0, COUNT, 18);
}

static void
large_transfers (void)
{
  long count = 5 * COUNT * COUNT + 3;
  long *values = ramp (count);
  for (int async = SYNC; async <= acc_async_noval; async++)
    {
      acc_copyin_async (values + 1, 8 * (count - 1), async);
      memset (values + 1, 0, 8 * (count - 1));
      acc_copyout_async (values + 1, 8 * (count - 1), async);
    }
  acc_wait_all ();
  check_and_free (values, count, 0, 0, 1);
}

static void
user_memory (void)
{
  long *values = ramp (COUNT);
  long *device = acc_malloc (16 * COUNT);
  acc_memcpy_to_device (device, values, 8 * COUNT);
  add (device, values, COUNT, SYNC);
  acc_memcpy_device (device + COUNT, device, 8 * COUNT);
  acc_map_data (values, device + COUNT, 8 * COUNT);
  add (values, device, COUNT, SYNC);
  acc_copyout (values, 8 * COUNT);
  CHECK (values[1] == 1);
  acc_update_self (values, 8 * COUNT);
  acc_unmap_data (values);
  acc_free (device);
  CHECK (!acc_malloc (SIZE_MAX / 2));
  check_and_free (values, COUNT, 0, COUNT, 4);
}

static void
several_devices (void)
{
  acc_device_t type = acc_get_device_type ();
  int last = acc_get_num_devices (type) - 1;
  long *values = ramp (COUNT);
  long *copy = ramp (COUNT);
  acc_set_device_num (last, type);
  acc_create (copy, 8 * COUNT);
  acc_set_device_num (0, type);
  CHECK (!last || !acc_is_present (copy, 8));
  acc_copyin (values, 8 * COUNT);
  add (values, values, COUNT, 1);
  acc_memcpy_d2d_async (copy, values, 8 * COUNT, last, 0, 1);
  acc_set_device_num (last, type);
  acc_wait_device_async (1, 2, 0);
  acc_copyout_async (copy, 8 * COUNT, 2);
  acc_wait (2);
  check_and_free (copy, COUNT, 0, COUNT, 2);
  acc_shutdown (type);
  acc_set_device_num (-1, type);
  CHECK (!acc_is_present (values, 8));
  add (values, values, COUNT, 1);
  acc_wait (1);
  check_and_free (values, COUNT, 0, COUNT, 2);
}

/* Whether this thread's own CUDA calls would go to its current device.  */
static int
cuda_follows (void)
{
  int (*get_context) (void **)
      = dlsym (dlopen ("libcuda.so.1", RTLD_NOW), "cuCtxGetCurrent");
  void *context = NULL;
  get_context (&context);
  return context && context == acc_get_current_cuda_context ();
}

static void *
use_address_in_thread (void *values)
{
  CHECK (acc_deviceptr (values) && cuda_follows ());
  return NULL;
}

static void
own_cuda_calls (void)
{
  int last = acc_get_num_devices (acc_device_nvidia) - 1;
  acc_set_device_num (last, acc_device_nvidia);
  CHECK (cuda_follows ());
  CHECK (acc_get_property (0, acc_device_nvidia, acc_property_free_memory));
  CHECK (cuda_follows ());
  static long values[COUNT];
  acc_create (values, sizeof values);
  pthread_t thread;
  pthread_create (&thread, NULL, use_address_in_thread, values);
  pthread_join (thread, NULL);
  acc_set_device_num (0, acc_device_nvidia);
  CHECK (cuda_follows ());
  if (last)
    acc_shutdown_device (last, acc_device_nvidia);
  CHECK (cuda_follows ());

  /* A context that the program made current itself outlasts a shutdown.  */
  void *driver = dlopen ("libcuda.so.1", RTLD_NOW), *own, *current;
  int (*retain) (void **, int) = dlsym (driver, "cuDevicePrimaryCtxRetain");
  int (*set_context) (void *) = dlsym (driver, "cuCtxSetCurrent");
  int (*get_context) (void **) = dlsym (driver, "cuCtxGetCurrent");
  acc_shutdown (acc_device_nvidia);
  CHECK (!retain (&own, 0) && !set_context (own));
  acc_init (acc_device_nvidia);
  acc_shutdown (acc_device_nvidia);
  CHECK (!get_context (&current) && current == own);
}

static long shared_ramp[COUNT];

static void *
work_in_thread (void *argument)
{
  long number = (long)argument;
  acc_device_t type = acc_get_device_type ();
  acc_set_device_num (number % 2 % acc_get_num_devices (type), type);
  long *values = ramp (COUNT);
  for (int turn = 0; turn < 40; turn++)
    {
      long total = 0;
      DIRECTIVE (accplug_data_enter, IN, shared_ramp, 0, COUNT, SYNC);
      add (values, shared_ramp, COUNT, turn % 3 ? number % 3 : SYNC);
      acc_wait (number % 3);
      sum (values, 3, &total, 0, SYNC);
      CHECK (total == 3 * (turn + 2));
      acc_delete (shared_ramp, sizeof shared_ramp);
    }
  check_and_free (values, COUNT, 0, COUNT, 41);
  return NULL;
}

static void
threads (void)
{
  pthread_t workers[6];
  for (long index = 0; index < COUNT; index++)
    shared_ramp[index] = index;
  for (long number = 0; number < 6; number++)
    pthread_create (&workers[number], NULL, work_in_thread, (void *)number);
  for (long number = 0; number < 6; number++)
    pthread_join (workers[number], NULL);
}

static void
million_regions (void)
{
  long values[64] = { 0 };
  size_t host_bytes = 0;
  size_t free_bytes = 0;
  for (long turn = 0; turn < 1000000; turn++)
    {
      struct accplug_item item = section (values, turn % 4, 1 + turn % 60);
      directive (accplug_data_begin, IN | OUT, &item, SYNC);
      directive (accplug_data_end, IN | OUT, &item, SYNC);
      if (turn == COUNT)
        {
          free_bytes = acc_get_property (0, acc_device_current,
                                         acc_property_free_memory);
          host_bytes = mallinfo2 ().uordblks;
        }
    }
  CHECK (mallinfo2 ().uordblks <= host_bytes + 4096);
  CHECK (free_bytes
         == acc_get_property (0, acc_device_current, acc_property_free_memory));
}

/* With ACCPLUG_SIM_MEMORY=16.  */
static void
out_of_memory (void)
{
  long *values = calloc (2000000, 8);
  for (long count = 400000; count <= 1600000; count += 400000)
    {
      DIRECTIVE (accplug_data_enter, 0, values, 0, count, 1);
      DIRECTIVE (accplug_data_exit, 0, values, 0, count, 1);
    }
  DIRECTIVE (accplug_data_enter, 0, values, 0, 1500000, SYNC);
  puts ("the pool gave way");
  DIRECTIVE (accplug_data_enter, 0, calloc (COUNT * COUNT, 8), 0, COUNT * COUNT,
             SYNC);
}

static void
missing_wait (void)
{
  long value = 1;
  add (&value, &value, 1, 1);
  CHECK (value == 1 && !acc_async_test (1) && acc_async_test (1) && value == 2);
}

static void
not_present (void)
{
  DIRECTIVE (accplug_data_enter, IN, shared_ramp, 0, 10, SYNC);
  DIRECTIVE (accplug_data_begin, ACCPLUG_ITEM_MUST_BE_PRESENT, shared_ramp, 20,
             5, SYNC);
}

static void
partly_present (void)
{
  DIRECTIVE (accplug_data_enter, IN, shared_ramp, 0, 10, SYNC);
  add (shared_ramp, shared_ramp, 11, SYNC);
}

static void
unknown_extent (void)
{
  long *values = mmap (NULL, 8L << 30, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  run_addition ((struct addition){ values, values, 0, 4, .async = SYNC });
}

static void
kernel_fault (void)
{
  double_through (&(long *){ NULL }, 8);
}

static void
host_pointer (void)
{
  /* The pointer is present, and so is its target, but it is not attached.  */
  long *values = ramp (COUNT);
  acc_copyin (&values, sizeof values);
  acc_copyin (values, 8 * COUNT);
  double_through (&values, COUNT);
}

static void
never_waited_for (void)
{
  long *values = ramp (1000 * COUNT);
  add (values, values, 1000 * COUNT, 1);
  free (values);
}

static void
after_fork (void)
{
  counts ();
  int status;
  if (fork () == 0)
    counts ();
  else if (wait (&status) && WIFEXITED (status))
    exit (WEXITSTATUS (status));
}

static void
wrong_independent (void)
{
  long *values = ramp (COUNT);
  add (values + 1, values, COUNT - 1, SYNC);
}

static void
missing_update (void)
{
  long *values = ramp (COUNT);
  long *terms = ramp (COUNT);
  DIRECTIVE (accplug_data_enter, IN, values, 0, COUNT, SYNC);
  DIRECTIVE (accplug_data_enter, IN, terms, 0, COUNT, SYNC);
  add (values, terms, COUNT, SYNC);
  add (terms, values, COUNT, SYNC);
  CHECK (values[1] == 1);
  puts ("two regions agree");
  terms[17] = 0;
  add (values, terms, COUNT, SYNC);
}

static void
repeated_copies (void)
{
  for (int turn = 0; turn < 20; turn++)
    add (shared_ramp, shared_ramp, COUNT, turn % 2 ? SYNC : 1);
}

#define SCENARIO(name, is_default)                                             \
  {                                                                            \
#name, name, is_default                                                    \
  }

static const struct
{
  const char *name;
  void (*run) (void);
  int is_default;
} scenarios[] = {
  SCENARIO (absent_roots, 1),    SCENARIO (unbounded_roots, 1),
  SCENARIO (known_values, 1),    SCENARIO (results, 1),
  SCENARIO (attachments, 1),     SCENARIO (rows_and_strides, 1),
  SCENARIO (queues, 1),          SCENARIO (counts, 1),
  SCENARIO (user_memory, 1),     SCENARIO (several_devices, 1),
  SCENARIO (large_transfers, 0), SCENARIO (threads, 0),
  SCENARIO (own_cuda_calls, 0),  SCENARIO (missing_waits, 0),
  SCENARIO (time_loops, 0),      SCENARIO (million_regions, 0),
  SCENARIO (out_of_memory, 0),   SCENARIO (missing_wait, 0),
  SCENARIO (not_present, 0),     SCENARIO (partly_present, 0),
  SCENARIO (unknown_extent, 0),  SCENARIO (kernel_fault, 0),
  SCENARIO (after_fork, 0),      SCENARIO (wrong_independent, 0),
  SCENARIO (missing_update, 0),  SCENARIO (repeated_copies, 0),
  SCENARIO (host_pointer, 0),    SCENARIO (never_waited_for, 0),
  SCENARIO (small_transfers, 0),
};

int
main (int count, char **arguments)
{
  acc_prof_register (acc_ev_enqueue_upload_start, count_transfer, acc_reg);
  acc_prof_register (acc_ev_enqueue_download_end, count_transfer, acc_reg);
  int found = 0;
  for (size_t index = 0; index < sizeof scenarios / sizeof *scenarios; index++)
    if (count > 1 ? strcmp (arguments[1], scenarios[index].name) == 0
                  : scenarios[index].is_default)
      {
        scenarios[index].run ();
        found++;
      }
  CHECK (found);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
