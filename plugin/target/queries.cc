/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Answer acc_on_device, and nvc's and GCC's queries of the gang, the worker and
   the lane, with a few instructions.  */

#include "target/queries.h"
#include "gcc/edit.h"
#include "gcc/words.h"
#include "gcc/device-type.h"
#include "target/host-words.h"

/* The words of struct accplug_lane.  */
enum coordinate
{
  THREAD_X,
  THREAD_Y,
  THREADS_X,
  THREADS_Y,
  BLOCK_X,
  BLOCK_Y,
  BLOCK_Z,
  BLOCKS_X,
  BLOCKS_Y,
  BLOCKS_Z
};

namespace
{
struct question
{
  gcall *call;
  unsigned target;
  gimple_seq sequence;

  tree
  build (tree_code code, tree left, tree right)
  {
    tree type = TREE_CODE_CLASS (code) == tcc_comparison ? boolean_type_node
                                                         : TREE_TYPE (left);
    return gimple_build (&sequence, code, type, left, right);
  }
};
}

static tree
number (int value)
{
  return build_int_cst (integer_type_node, value);
}

/* Fortran passes the argument by reference.  */
static tree
argument (question *asked)
{
  tree value = gimple_call_num_args (asked->call) > 0
                   ? gimple_call_arg (asked->call, 0)
                   : integer_zero_node;
  return POINTER_TYPE_P (TREE_TYPE (value))
             ? append_load (&asked->sequence, integer_type_node, value, 0)
             : gimple_convert (&asked->sequence, integer_type_node, value);
}

static tree
read (question *asked, coordinate which)
{
  static const char *const registers[]
      = { "tid.x",   "tid.y",   "ntid.x",   "ntid.y",   "ctaid.x",
          "ctaid.y", "ctaid.z", "nctaid.x", "nctaid.y", "nctaid.z" };
  if (asked->target == 0)
    return number (registers[which][0] == 'n');
  if (asked->target == ACCPLUG_TARGET_NVPTX)
    return append_ptx (
        &asked->sequence, integer_type_node,
        ACONCAT (("mov.u32 %0, %%", registers[which], ";", NULL)));
  tree lane
      = append_call (&asked->sequence, "accplug_sim_lane", ptr_type_node, {});
  return gimple_convert (&asked->sequence, integer_type_node,
                         append_load (&asked->sequence, uint64_type_node, lane,
                                      which * sizeof (uint64_t)));
}

/* The one of CHOICES that the argument picks, counting from FIRST.  */
static tree
choose (question *asked, int first, std::initializer_list<tree> choices)
{
  tree which = argument (asked), result = integer_zero_node;
  for (tree choice : choices)
    result = gimple_build (&asked->sequence, COND_EXPR, integer_type_node,
                           asked->build (EQ_EXPR, which, number (first++)),
                           choice, result);
  return result;
}

static tree
device_type (question *asked)
{
  return number (asked->target == ACCPLUG_TARGET_NVPTX ? DEVICE_NVIDIA
                 : asked->target == ACCPLUG_TARGET_SIM ? DEVICE_SIM
                 : asked->target                       ? DEVICE_MULTICORE
                                                       : DEVICE_NONE);
}

static tree
on_device (question *asked)
{
  bool is_host = !(asked->target & (ACCPLUG_TARGET_NVPTX | ACCPLUG_TARGET_SIM));
  tree type = argument (asked);
  return asked->build (
      BIT_IOR_EXPR, asked->build (EQ_EXPR, type, device_type (asked)),
      asked->build (EQ_EXPR, type,
                    number (is_host ? DEVICE_HOST : DEVICE_NOT_HOST)));
}

static tree
host_word (question *asked)
{
  return answer_host_word_query (&asked->sequence, asked->call, asked->target);
}

static tree
gang (question *asked)
{
  tree result = read (asked, BLOCK_Z);
  for (coordinate axis : { BLOCK_Y, BLOCK_X })
    {
      tree size = read (asked, coordinate (axis - BLOCK_X + BLOCKS_X));
      result = asked->build (MULT_EXPR, result, size);
      result = asked->build (PLUS_EXPR, result, read (asked, axis));
    }
  return result;
}

static tree
worker (question *asked)
{
  return read (asked, THREAD_Y);
}

static tree
lane (question *asked)
{
  return read (asked, THREAD_X);
}

static tree
block_index (question *asked)
{
  return choose (
      asked, 1,
      { read (asked, BLOCK_X), read (asked, BLOCK_Y), read (asked, BLOCK_Z) });
}

static tree
thread_index (question *asked)
{
  return choose (asked, 1, { lane (asked), worker (asked) });
}

static tree
level_index (question *asked)
{
  return choose (asked, 0, { gang (asked), worker (asked), lane (asked) });
}

static tree
level_size (question *asked)
{
  tree gangs = read (asked, BLOCKS_X);
  for (coordinate axis : { BLOCKS_Y, BLOCKS_Z })
    gangs = asked->build (MULT_EXPR, gangs, read (asked, axis));
  return choose (asked, 0,
                 { gangs, read (asked, THREADS_Y), read (asked, THREADS_X) });
}

typedef tree answerer (question *);

static answerer *
answerer_of (tree callee)
{
  static const std::map<std::string, answerer *> answerers
      = { { "acc_on_device", on_device },
          { "acc_on_device_", on_device },
          { "acc_on_device_h_", on_device },
          { "acc_get_device_type", device_type },
          { "__pgi_gangidx", gang },
          { "__pgi_workeridx", worker },
          { "__pgi_vectoridx", lane },
          { "__pgi_blockidx", block_index },
          { "__pgi_threadidx", thread_index },
          { "__builtin_goacc_parlevel_id", level_index },
          { "__builtin_goacc_parlevel_size", level_size } };
  if (is_host_word_query (callee))
    return host_word;
  /* The program may have its own.  */
  if (startswith (symbol_name (callee), "__pgi_") && !DECL_EXTERNAL (callee))
    return NULL;
  auto found = answerers.find (symbol_name (callee));
  return found == answerers.end () ? NULL : found->second;
}

bool
is_query (tree callee)
{
  return answerer_of (callee) != NULL;
}

bool
asks_for_place (gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return callee && is_query (callee) && !asks_for_device (callee)
         && !is_host_word_query (callee);
}

bool
asks_for_device (tree callee)
{
  return answerer_of (callee) == on_device
         || answerer_of (callee) == device_type;
}

void
narrow_query (gcall *call, bool is_on_gpu)
{
  if (answerer_of (gimple_call_fndecl (call)) != on_device)
    return;
  /* By value, so that no variable's address escapes to it.  */
  question asked = { call, 0, NULL };
  tree type = argument (&asked);
  tree answer = append_call (&asked.sequence, "acc_on_device",
                             integer_type_node, { type });
  TREE_READONLY (gimple_call_fndecl (SSA_NAME_DEF_STMT (answer))) = 1;
  if (is_on_gpu)
    {
      auto is = [&] (int wanted) {
        return asked.build (EQ_EXPR, type, number (wanted));
      };
      answer = asked.build (NE_EXPR, answer, integer_zero_node);
      answer = asked.build (
          BIT_AND_EXPR, answer,
          asked.build (BIT_IOR_EXPR, is (DEVICE_NVIDIA), is (DEVICE_SIM)));
      answer = asked.build (BIT_IOR_EXPR, answer, is (DEVICE_NOT_HOST));
    }
  replace_call (call, asked.sequence, answer);
}

bool
answer_query (gcall *call, unsigned target)
{
  tree callee = gimple_call_fndecl (call);
  answerer *answer = callee ? answerer_of (callee) : NULL;
  if (!answer)
    return false;
  question asked = { call, target, NULL };
  tree value = answer (&asked);
  replace_call (call, asked.sequence, value);
  return true;
}

tree
append_gang_number (gimple_seq *sequence, unsigned target)
{
  question asked = { NULL, target, NULL };
  tree value = gang (&asked);
  gimple_seq_add_seq (sequence, asked.sequence);
  return value;
}
