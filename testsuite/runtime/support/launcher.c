/* The hand-written launchers, and their kernels in C and in PTX.  */

#include "launcher.h"
#include "common/abi-image.h"

#define SITE(line)                                                             \
  {                                                                            \
    "hand.c", "by_hand", line                                                  \
  }
#define ALL_TARGETS                                                            \
  (ACCPLUG_TARGET_NVPTX | ACCPLUG_TARGET_MULTICORE | ACCPLUG_TARGET_SIM)
#define ENTRY(name)                                                            \
  ".visible .entry " name " (.param .u64 slab, .param .u64 ticket,"            \
  " .param .u64 result, .param .u64 to, .param .u64 from,"                     \
  " .param .u64 first, .param .u64 end)\n"                                     \
  "{ .reg .u64 %to, %from, %at, %end, %step, %old, %new, %place;\n"            \
  ".reg .u32 %block, %blocks, %lane, %lanes; .reg .pred %done;\n"              \
  "ld.param.u64 %to, [to]; ld.param.u64 %from, [from];\n"                      \
  "ld.param.u64 %at, [first]; ld.param.u64 %end, [end];\n"

enum
{
  TO = ACCPLUG_RESERVED_ARGS,
  FROM,
  FIRST,
  END,
  ARG_COUNT
};

/* clang-format off */
static const char ptx[]
  = ACCPLUG_IMAGE_PROLOGUE
  ACCPLUG_IMAGE_USES_HEAP ACCPLUG_IMAGE_USES_STACK ACCPLUG_IMAGE_USES_STOP
  ACCPLUG_IMAGE_DECLARATIONS ACCPLUG_IMAGE_DEFINITIONS
  ENTRY ("add_kernel")
  "setp.eq.u64 %done, %from, 0; @%done ld.u64 %to, [%to];\n"
  "@%done mov.u64 %from, %to;\n"
  "mov.u32 %block, %ctaid.x; mov.u32 %blocks, %nctaid.x;\n"
  "mov.u32 %lane, %tid.x; mov.u32 %lanes, %ntid.x;\n"
  "mad.lo.u32 %lane, %block, %lanes, %lane; cvt.u64.u32 %step, %lane;\n"
  "add.s64 %at, %at, %step; mul.wide.u32 %step, %blocks, %lanes;\n"
  "again: setp.ge.s64 %done, %at, %end; @%done ret;\n"
  "mad.lo.s64 %place, %at, 8, %from; ld.u64 %new, [%place];\n"
  "mad.lo.s64 %place, %at, 8, %to; ld.u64 %old, [%place];\n"
  "add.s64 %new, %new, %old; st.u64 [%place], %new;\n"
  "add.s64 %at, %at, %step; bra again; }\n"
  ENTRY ("sum_kernel")
  "ld.global.u64 %place, [" ACCPLUG_IMAGE_STOP "];\n"
  "mov.u64 %new, 0;\n"
  "again: setp.ge.s64 %done, %at, %end; @%done bra store;\n"
  "mad.lo.s64 %place, %at, 8, %from; ld.u64 %old, [%place];\n"
  "add.s64 %new, %new, %old; add.s64 %at, %at, 1; bra again;\n"
  "store: ld.param.u64 %place, [result]; setp.ne.u64 %done, %place, 0;\n"
  "@%done st.u64 [%place], %new; setp.eq.u64 %done, %to, 0; @%done ret;\n"
  "ld.u64 %old, [%to]; add.s64 %new, %new, %old; st.u64 [%to], %new; ret; }\n";
/* clang-format on */

static struct accplug_kernels_image kernels = {
  .image = { .version = ACCPLUG_FORMAT_VERSION, .file = "hand.c", .text = ptx }
};

/* With no FROM, TO is the place of a pointer, whose target is doubled.  */
void
add_kernel (const uint64_t *args, const struct accplug_lane *lane)
{
  long *to = args[FROM] ? (long *)args[TO] : *(long **)args[TO];
  long *from = args[FROM] ? (long *)args[FROM] : to;
  for (long index
       = args[FIRST] + lane->block[0] * lane->threads[0] + lane->thread[0];
       index < (long)args[END]; index += lane->blocks[0] * lane->threads[0])
    to[index] += from[index];
}

/* The runtime polls for these stores, as it does for a GPU's.  */
__attribute__ ((no_sanitize_thread)) void
sum_kernel (const uint64_t *args, const struct accplug_lane *lane)
{
  (void)lane;
  long total = 0;
  for (long index = args[FIRST]; index < (long)args[END]; index++)
    total += ((long *)args[FROM])[index];
  if (args[ACCPLUG_ARG_RESULT])
    *(long *)args[ACCPLUG_ARG_RESULT] = total;
  if (args[TO])
    *(long *)args[TO] += total;
}

#define REGION(line, code, kernel_flags)                                       \
  static struct accplug_region region = { .version = ACCPLUG_FORMAT_VERSION,   \
                                          .site = SITE (line),                 \
                                          .image = &kernels.image,             \
                                          .targets = ALL_TARGETS,              \
                                          .flags = kernel_flags };             \
  static struct accplug_kernel kernel = { .site = SITE (line),                 \
                                          .ptx_name = #code,                   \
                                          .sim = code,                         \
                                          .multicore = code,                   \
                                          .arg_count = ARG_COUNT,              \
                                          .flags = kernel_flags };             \
  struct accplug_frame frame

static const struct accplug_root_info infos[]
    = { { .name = "to", .element_bytes = 8, .element_kind = 'i' },
        { .name = "from", .element_bytes = 8, .element_kind = 'i' } };

static const uint64_t written = ACCPLUG_ROOT_COPY_IN | ACCPLUG_ROOT_WRITTEN;

void
run_addition (struct addition sum)
{
  REGION (10, add_kernel, 0);
  uint64_t mode = accplug_region_begin (&frame, &region, sum.async);
  struct accplug_root bases[]
      = { { (char *)sum.to, 8 * sum.low, 8 * sum.high, sum.flags | written, 0 },
          { (char *)sum.from, 8 * sum.low, 8 * sum.high,
            sum.flags | ACCPLUG_ROOT_COPY_IN, 0 } };
  accplug_map_roots (&frame, 2, bases, infos);
  if (mode == ACCPLUG_RUN_BOTH && accplug_compare_begin (&frame))
    {
      for (long index = sum.first; index < sum.end; index++)
        sum.to[index] += sum.from[index];
      accplug_compare_end (&frame);
    }
  uint64_t args[ARG_COUNT] = { [TO] = (uintptr_t)bases[0].device,
                               (uintptr_t)bases[1].device,
                               sum.first,
                               sum.end };
  struct accplug_shape shape
      = { .grid = { (sum.end - sum.first + 127) / 128, 1, 1 },
          .block = { 128, 1 } };
  accplug_launch (&frame, &kernel, &shape, args, NULL);
  accplug_region_end (&frame);
}

void
add (long *to, long *from, long count, int64_t async)
{
  run_addition (
      (struct addition){ to, from, 0, count, 0, count, EXACT, async });
}

long
sum (long *values, long count, long *total, int wants_result, int64_t async)
{
  REGION (20, sum_kernel, 0);
  accplug_region_begin (&frame, &region, async);
  struct accplug_root bases[]
      = { { (char *)total, 0, 8, EXACT | written | ACCPLUG_ROOT_RESULT, 0 },
          { (char *)values, 0, 8 * count, EXACT | ACCPLUG_ROOT_COPY_IN, 0 } };
  accplug_map_roots (&frame, 2, bases, infos);
  uint64_t args[ARG_COUNT] = {
    [TO] = (uintptr_t)bases[0].device, (uintptr_t)bases[1].device, 0, count
  };
  struct accplug_shape shape = { .grid = { 1, 1, 1 },
                                 .block = { 1, 1 },
                                 .flags = ACCPLUG_SHAPE_SINGLE,
                                 .result_bytes = wants_result ? 8 : 0 };
  long result = 0;
  accplug_launch (&frame, &kernel, &shape, args, &result);
  accplug_region_end (&frame);
  return result;
}

void
double_through (long **place, long count)
{
  REGION (30, add_kernel,
          ACCPLUG_KERNEL_WRITES_ANYWHERE | ACCPLUG_KERNEL_PRINTS);
  static const uint64_t offset = 0;
  static const struct accplug_root_info info = { "place", 8, 0, 1, &offset };
  accplug_region_begin (&frame, &region, SYNC);
  struct accplug_root base = { (char *)place, 0, 8, EXACT | written, 0 };
  accplug_map_roots (&frame, 1, &base, &info);
  uint64_t args[ARG_COUNT] = { [TO] = (uintptr_t)base.device, 0, 0, count };
  struct accplug_shape shape = { .grid = { 2, 1, 1 },
                                 .block = { 32, 1 },
                                 .flags = ACCPLUG_SHAPE_RESIDENT };
  accplug_launch (&frame, &kernel, &shape, args, NULL);
  accplug_region_end (&frame);
}

long
fetch (const void *address, uint64_t flags)
{
  REGION (40, add_kernel, 0);
  (void)kernel;
  long value = -1;
  accplug_region_begin (&frame, &region, SYNC);
  accplug_fetch (&frame, address, sizeof value, &value, flags);
  accplug_region_end (&frame);
  return value;
}

struct accplug_item
section (long *array, long first, long count)
{
  return (struct accplug_item){ .base = (char *)array,
                                .address = (char *)(array + first),
                                .bytes = 8 * count };
}

void
directive (data_call *call, uint64_t flags, struct accplug_item *item,
           int64_t async)
{
  static const struct accplug_item_info kinds[] = {
    { .name = "data", .element_bytes = 8, .element_kind = 'i' },
    { .name = "data", .flags = IN, .element_bytes = 8, .element_kind = 'i' },
    { .name = "data", .flags = OUT, .element_bytes = 8, .element_kind = 'i' },
    { .name = "data",
      .flags = IN | OUT,
      .element_bytes = 8,
      .element_kind = 'i' },
    { .name = "data", .flags = ACCPLUG_ITEM_MUST_BE_PRESENT },
  };
#define FORM(kind)                                                             \
  {                                                                            \
    ACCPLUG_FORMAT_VERSION, SITE (50 + kind), 0, 1, &kinds[kind]               \
  }
  static const struct accplug_directive forms[]
      = { FORM (0), FORM (1), FORM (2), FORM (3), FORM (4) };
  call (&forms[flags], item, async);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
