/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The tables of OpenACC 3.4, widened to what nvc accepts.  */

#include "directives/grammar.h"
#include "include/openacc.h"

#include <stdlib.h>

enum
{
  ON_KERNELS_OR_PARALLEL = 1 << DIRECTIVE_PARALLEL | 1 << DIRECTIVE_KERNELS,
  ON_COMPUTE = ON_KERNELS_OR_PARALLEL | 1 << DIRECTIVE_SERIAL,
  ON_LOOP = 1 << DIRECTIVE_LOOP,
  ON_REGION = ON_COMPUTE | 1 << DIRECTIVE_DATA,
  ON_ENTER = 1 << DIRECTIVE_ENTER_DATA,
  ON_EXIT = 1 << DIRECTIVE_EXIT_DATA,
  ON_HOST_DATA = 1 << DIRECTIVE_HOST_DATA,
  ON_UPDATE = 1 << DIRECTIVE_UPDATE,
  ON_WAIT = 1 << DIRECTIVE_WAIT,
  ON_ATOMIC = 1 << DIRECTIVE_ATOMIC,
  ON_DECLARE = 1 << DIRECTIVE_DECLARE,
  ON_ROUTINE = 1 << DIRECTIVE_ROUTINE,
  ON_SET = 1 << DIRECTIVE_SET,
  ON_SETUP = 1 << DIRECTIVE_INIT | 1 << DIRECTIVE_SHUTDOWN | ON_SET,
  ON_QUEUED = ON_REGION | ON_ENTER | ON_EXIT | ON_UPDATE,
  ON_COPY = ON_REGION | ON_DECLARE,

  COPIES_IN = MODIFIER_ALWAYS | MODIFIER_ALWAYS_IN | MODIFIER_CAPTURE,
  COPIES_OUT = MODIFIER_ALWAYS | MODIFIER_ALWAYS_OUT | MODIFIER_CAPTURE,

  SETTING = FLAG_UNIQUE | FLAG_PER_DEVICE
};

const struct directive_rule directive_rules[] = {
  { "parallel", DIRECTIVE_PARALLEL, false, NULL },
  { "serial", DIRECTIVE_SERIAL, false, NULL },
  { "kernels", DIRECTIVE_KERNELS, false, NULL },
  { "parallel loop", DIRECTIVE_PARALLEL, true, NULL },
  { "serial loop", DIRECTIVE_SERIAL, true, NULL },
  { "kernels loop", DIRECTIVE_KERNELS, true, NULL },
  { "loop", DIRECTIVE_LOOP, false, NULL },
  { "data", DIRECTIVE_DATA, false, NULL },
  { "enter data", DIRECTIVE_ENTER_DATA, false, "copyin, create or attach" },
  { "exit data", DIRECTIVE_EXIT_DATA, false, "copyout, delete or detach" },
  { "host_data", DIRECTIVE_HOST_DATA, false, "use_device" },
  { "update", DIRECTIVE_UPDATE, false, "self, host or device" },
  { "wait", DIRECTIVE_WAIT, false, NULL },
  { "atomic", DIRECTIVE_ATOMIC, false, NULL },
  { "cache", DIRECTIVE_CACHE, false, NULL },
  { "declare", DIRECTIVE_DECLARE, false, "data" },
  { "routine", DIRECTIVE_ROUTINE, false, NULL },
  { "init", DIRECTIVE_INIT, false, NULL },
  { "shutdown", DIRECTIVE_SHUTDOWN, false, NULL },
  { "set", DIRECTIVE_SET, false, "default_async, device_num or device_type" },
  { "compare", DIRECTIVE_COMPARE, false, NULL },
  { NULL, DIRECTIVE_SET, false, NULL }
};

#define DATA_CLAUSE(name, kind, directives, modifiers)                         \
  {                                                                            \
    name, kind, FORM_VARIABLES, directives, FLAG_ACTION, modifiers             \
  }

/* With the two spellings of OpenACC 2.0.  */
#define COPY_CLAUSE(name, ...)                                                 \
  DATA_CLAUSE (name, __VA_ARGS__), DATA_CLAUSE ("p" name, __VA_ARGS__),        \
      DATA_CLAUSE ("present_or_" name, __VA_ARGS__)

#define DEVICE_TYPE_CLAUSE(name)                                               \
  {                                                                            \
    name, CLAUSE_DEVICE_TYPE, FORM_DEVICE_TYPES,                               \
        ON_REGION | ON_LOOP | ON_UPDATE | ON_ROUTINE | ON_SETUP,               \
        FLAG_PER_DEVICE, 0                                                     \
  }

const struct clause_rule clause_rules[] = {
  { "async", CLAUSE_ASYNC, FORM_INTEGER, ON_QUEUED | ON_WAIT,
    SETTING | FLAG_OPTIONAL, 0 },
  { "wait", CLAUSE_WAIT, FORM_WAIT, ON_QUEUED, FLAG_PER_DEVICE | FLAG_OPTIONAL,
    0 },
  { "num_gangs", CLAUSE_NUM_GANGS, FORM_NUM_GANGS, ON_KERNELS_OR_PARALLEL,
    SETTING, 0 },
  { "num_workers", CLAUSE_NUM_WORKERS, FORM_INTEGER, ON_KERNELS_OR_PARALLEL,
    SETTING, 0 },
  { "vector_length", CLAUSE_VECTOR_LENGTH, FORM_INTEGER, ON_KERNELS_OR_PARALLEL,
    SETTING, 0 },
  DEVICE_TYPE_CLAUSE ("device_type"),
  DEVICE_TYPE_CLAUSE ("dtype"),
  { "if", CLAUSE_IF, FORM_CONDITION,
    ON_QUEUED | ON_HOST_DATA | ON_WAIT | ON_ATOMIC | ON_SETUP, FLAG_UNIQUE, 0 },
  { "self", CLAUSE_SELF, FORM_CONDITION, ON_COMPUTE,
    FLAG_UNIQUE | FLAG_OPTIONAL, 0 },
  { "reduction", CLAUSE_REDUCTION, FORM_REDUCTION, ON_COMPUTE | ON_LOOP, 0, 0 },
  { "private", CLAUSE_PRIVATE, FORM_VARIABLES, ON_COMPUTE | ON_LOOP, 0, 0 },
  { "firstprivate", CLAUSE_FIRSTPRIVATE, FORM_VARIABLES, ON_COMPUTE, 0, 0 },
  { "default", CLAUSE_DEFAULT_NONE, FORM_DEFAULT, ON_REGION, FLAG_UNIQUE, 0 },
  { "default", CLAUSE_DEFAULT_PRESENT, FORM_DEFAULT, 0, FLAG_UNIQUE, 0 },
  COPY_CLAUSE ("copy", CLAUSE_COPY, ON_COPY, COPIES_IN | COPIES_OUT),
  COPY_CLAUSE ("copyin", CLAUSE_COPYIN, ON_COPY | ON_ENTER,
               COPIES_IN | MODIFIER_READONLY),
  COPY_CLAUSE ("copyout", CLAUSE_COPYOUT, ON_COPY | ON_EXIT,
               COPIES_OUT | MODIFIER_ZERO),
  COPY_CLAUSE ("create", CLAUSE_CREATE, ON_COPY | ON_ENTER,
               MODIFIER_CAPTURE | MODIFIER_ZERO),
  DATA_CLAUSE ("no_create", CLAUSE_NO_CREATE, ON_REGION, 0),
  DATA_CLAUSE ("present", CLAUSE_PRESENT, ON_COPY, 0),
  DATA_CLAUSE ("deviceptr", CLAUSE_DEVICEPTR, ON_COPY, 0),
  DATA_CLAUSE ("attach", CLAUSE_ATTACH, ON_REGION | ON_ENTER, 0),
  DATA_CLAUSE ("detach", CLAUSE_DETACH, ON_EXIT, 0),
  DATA_CLAUSE ("delete", CLAUSE_DELETE, ON_EXIT, 0),
  DATA_CLAUSE ("device_resident", CLAUSE_DEVICE_RESIDENT, ON_DECLARE, 0),
  DATA_CLAUSE ("link", CLAUSE_LINK, ON_DECLARE, 0),
  DATA_CLAUSE ("use_device", CLAUSE_USE_DEVICE, ON_HOST_DATA, 0),
  DATA_CLAUSE ("self", CLAUSE_UPDATE_SELF, ON_UPDATE, 0),
  DATA_CLAUSE ("host", CLAUSE_UPDATE_SELF, ON_UPDATE, 0),
  DATA_CLAUSE ("device", CLAUSE_UPDATE_DEVICE, ON_UPDATE, 0),
  DATA_CLAUSE ("cache", CLAUSE_CACHE, 0, MODIFIER_READONLY),
  { "accplug_concurrent", CLAUSE_CONCURRENT, FORM_NONE, ON_COMPUTE, 0, 0 },
  { "finalize", CLAUSE_FINALIZE, FORM_NONE, ON_EXIT, 0, 0 },
  { "if_present", CLAUSE_IF_PRESENT, FORM_NONE, ON_UPDATE | ON_HOST_DATA, 0,
    0 },
  { "collapse", CLAUSE_COLLAPSE, FORM_CONSTANT, ON_LOOP, SETTING,
    MODIFIER_FORCE },
  { "gang", CLAUSE_GANG, FORM_GANG, ON_LOOP | ON_ROUTINE,
    SETTING | FLAG_OPTIONAL, 0 },
  { "worker", CLAUSE_WORKER, FORM_SIZE, ON_LOOP | ON_ROUTINE,
    SETTING | FLAG_OPTIONAL, 0 },
  { "vector", CLAUSE_VECTOR, FORM_SIZE, ON_LOOP | ON_ROUTINE,
    SETTING | FLAG_OPTIONAL, 0 },
  { "seq", CLAUSE_SEQ, FORM_NONE, ON_LOOP | ON_ROUTINE, FLAG_PER_DEVICE, 0 },
  { "independent", CLAUSE_INDEPENDENT, FORM_NONE, ON_LOOP, FLAG_PER_DEVICE, 0 },
  { "auto", CLAUSE_AUTO, FORM_NONE, ON_LOOP, FLAG_PER_DEVICE, 0 },
  { "shortloop", CLAUSE_VECTOR, FORM_NONE, ON_LOOP, FLAG_PER_DEVICE | FLAG_HINT,
    0 },
  { "tile", CLAUSE_TILE, FORM_TILE, ON_LOOP, SETTING, 0 },
  { "read", CLAUSE_READ, FORM_NONE, ON_ATOMIC, FLAG_UNIQUE, 0 },
  { "write", CLAUSE_WRITE, FORM_NONE, ON_ATOMIC, FLAG_UNIQUE, 0 },
  { "update", CLAUSE_UPDATE, FORM_NONE, ON_ATOMIC, FLAG_UNIQUE, 0 },
  { "capture", CLAUSE_CAPTURE, FORM_NONE, ON_ATOMIC, FLAG_UNIQUE, 0 },
  { "bind", CLAUSE_BIND, FORM_NAME, ON_ROUTINE, SETTING, 0 },
  { "nohost", CLAUSE_NOHOST, FORM_NONE, ON_ROUTINE, FLAG_PER_DEVICE, 0 },
  { "default_async", CLAUSE_DEFAULT_ASYNC, FORM_INTEGER, ON_SET,
    FLAG_UNIQUE | FLAG_ACTION, 0 },
  { "device_num", CLAUSE_DEVICE_NUM, FORM_INTEGER, ON_SETUP,
    FLAG_UNIQUE | FLAG_ACTION, 0 },
  { NULL, CLAUSE_IF, FORM_NONE, 0, 0, 0 }
};

const struct word_rule modifier_rules[] = {
  { "zero", MODIFIER_ZERO },          { "readonly", MODIFIER_READONLY },
  { "force", MODIFIER_FORCE },        { "always", MODIFIER_ALWAYS },
  { "alwaysin", MODIFIER_ALWAYS_IN }, { "alwaysout", MODIFIER_ALWAYS_OUT },
  { "capture", MODIFIER_CAPTURE },    { NULL, 0 }
};

const unsigned gpu_device_types[] = { 1 << acc_device_nvidia, 0 };
const unsigned cpu_device_types[]
    = { 1 << acc_device_multicore, 1 << acc_device_host, 0 };

/* Each may also be spelled with "acc_device_" in front.  */
const struct word_rule device_type_rules[]
    = { { "default", 1 << acc_device_default },
        { "host", 1 << acc_device_host },
        { "not_host", 1 << acc_device_not_host },
        { "nvidia", 1 << acc_device_nvidia },
        { "tesla", 1 << acc_device_nvidia },
        { "gpu", 1 << acc_device_nvidia },
        { "radeon", 1 << acc_device_radeon },
        { "multicore", 1 << acc_device_multicore },
        { "sim", 1 << acc_device_sim },
        { NULL, 0 } };

/* Partial results of "-" are added, as in OpenMP.  */
const struct word_rule c_reduction_rules[] = {
  { "+", REDUCE_ADD },     { "-", REDUCE_ADD },     { "*", REDUCE_MULTIPLY },
  { "max", REDUCE_MAX },   { "min", REDUCE_MIN },   { "&&", REDUCE_AND },
  { "||", REDUCE_OR },     { "&", REDUCE_BIT_AND }, { "|", REDUCE_BIT_OR },
  { "^", REDUCE_BIT_XOR }, { NULL, REDUCE_NONE }
};

const struct word_rule fortran_reduction_rules[]
    = { { "+", REDUCE_ADD },      { "-", REDUCE_ADD },
        { "*", REDUCE_MULTIPLY }, { "max", REDUCE_MAX },
        { "min", REDUCE_MIN },    { "iand", REDUCE_BIT_AND },
        { "ior", REDUCE_BIT_OR }, { "ieor", REDUCE_BIT_XOR },
        { ".and.", REDUCE_AND },  { ".or.", REDUCE_OR },
        { ".eqv.", REDUCE_EQV },  { ".neqv.", REDUCE_NEQV },
        { NULL, REDUCE_NONE } };

const struct clause_rule *
clause_rule_of (enum clause_kind kind)
{
  for (const struct clause_rule *rule = clause_rules; rule->name; rule++)
    if (rule->kind == kind)
      return rule;
  abort ();
}

const char *
clause_kind_name (enum clause_kind kind)
{
  return clause_rule_of (kind)->name;
}

const char *
directive_kind_name (enum directive_kind kind)
{
  for (const struct directive_rule *rule = directive_rules; rule->name; rule++)
    if (rule->kind == kind)
      return rule->name;
  abort ();
}
