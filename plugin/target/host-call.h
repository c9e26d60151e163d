/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Have the host make a call for device code; see abi-channel.h.  */

#ifndef ACCPLUG_TARGET_HOST_CALL_H
#define ACCPLUG_TARGET_HOST_CALL_H

#include "gcc/emit.h"

/* One call of a message.  It builds two pieces of code at once: statements for
   cfun that send the arguments, and a function for the host that takes them.
   While it lives, gcc/emit.h writes to that function.

   Each method is given values of cfun, and returns what the host then has.  */
class host_call
{
public:
  /* The call takes the place of the statement PLACE.  It adds to the message in
     the variable PACKET, which it starts if STARTS.  */
  host_call (gcall *place, tree packet, bool starts);

  /* A number, or a record that holds no pointer.  */
  tree value (tree given);
  /* A pointer whose data only the host touches.  */
  tree handle (tree pointer);
  /* A pointer to a copy of the record of TYPE at POINTER.  */
  tree object (tree pointer, tree type);
  /* A pointer to a copy of COUNT bytes.  */
  tree bytes (tree pointer, tree count);
  /* The same for a string, of at most LIMIT characters unless that is null.  */
  tree text (tree pointer, tree limit = NULL_TREE, int width = 1);
  /* A copy or a handle, as FORMAT turns out to use its argument NUMBER.  */
  tree formatted (tree pointer, tree format, unsigned number);
  /* A pointer to a copy of a Fortran array, by its descriptor.  */
  tree array (tree descriptor);
  /* The memory that the message's calls share.  */
  tree
  state () const
  {
    return function.params[0];
  }

  /* Call the place's callee with ARGUMENTS, and leave RESULT as the place's
     result.  Send the message if ENDS.  */
  void finish (const std::vector<tree> &arguments, tree result, bool ends);

  gimple_seq sequence = NULL; /* The statements for cfun.  */

private:
  void send (const char *name, const std::vector<tree> &operands);
  tree next_argument ();

  gcall *place;
  tree packet;
  new_function function;
  gimple_seq body = NULL;
  emitting in_body;
  int argument_count = 0;
};

/* A new variable of cfun for a message.  */
tree new_packet ();

/* The statement that gives VALUE, past any copies; or null.  */
gimple *origin_of (tree value);

#endif
